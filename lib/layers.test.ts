import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';

/** A folder imports only from its own row and those above it. */
const LAYERS = [
  ['db'],
  ['lib/emit'],
  ['lib/base', 'lib/language'],
  ['lib/openlineage'],
  ['lib/evidence'],
  ['lib/auth'],
  ['lib/lineage'],
  ['lib/register'],
  ['lib/findings'],
  ['lib/projections'],
  ['lib/explore', 'lib/cases'],
  ['lib/export'],
  ['lib/notifications'],
  ['lib/ingest'],
  ['lib/erasure'],
  ['lib/connectors'],
  ['lib/operation'],
  ['app', 'cli', 'components'],
];

/** Which files may not import what, and why. */
const BARRED = [
  [/^(db|lib)\//, /^(next|next-auth)(\/|$)/, 'lib and db know nothing of Next.js'],
  [/^(?!db\/)/, /^(drizzle-orm|better-sqlite3|pg|db\/schema)(\/|$)/, 'queries live in db'],
  [/^(app|cli|components)\//, /^db\/queries\//, 'call a function in lib'],
  [/^lib\/emit\//, /^(db|lib)\/(?!emit\/)/, 'nachweis/emit loads none of the server'],
];

const IMPORT = /(?:^(?:import|export) (type )?(?:[^;']*? from )?|\bimport\()'([^']+)'/gm;

const layerOf = (path) => LAYERS.findIndex((row) => row.some((folder) => path.startsWith(`${folder}/`)));

function faultsIn(file, source) {
  if (layerOf(file) < 0) return [`${file}: its folder is in no layer`];
  return [...source.matchAll(IMPORT)].flatMap(([, typeOnly, name]) => {
    const target = name.startsWith('.') ? join(dirname(file), name) : name.replace(/^@\//, '');
    const reasons = BARRED.filter(([from, to]) => from.test(file) && to.test(target)).map(([, , reason]) => reason);
    // A JSON column has the type of what lib keeps in it.
    const isColumnType = typeOnly && file.startsWith('db/schema/') && target.startsWith('lib/');
    const isTexts = file === 'lib/language/catalogue.ts';
    if (layerOf(target) > layerOf(file) && !isColumnType && !isTexts) reasons.push('that is a later layer');
    return reasons.map((reason) => `${file} imports ${name}: ${reason}`);
  });
}

it('every import keeps to the layers', () => {
  const sources = ['app', 'cli', 'components', 'db', 'lib']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.ts$|\/testing\//.test(file));
  expect(sources.flatMap((file) => faultsIn(file, readFileSync(file, 'utf8')))).toEqual([]);
});

it.each([
  ['lib/auth/a.ts', "import {\n  a,\n} from '@/lib/register/a';", /later layer/],
  ['lib/auth/a.ts', "const a = await import('../register/a');", /later layer/],
  ['db/schema/a.ts', "import { a } from '@/lib/base/a';", /later layer/],
  ['lib/auth/a.ts', "import type { SQL } from 'drizzle-orm';", /queries live in db/],
  ['lib/unlisted/a.ts', '', /no layer/],
])('notices in %s: %j', (file, source, reason) => {
  expect(faultsIn(file, source)).toEqual([expect.stringMatching(reason)]);
});
