import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { decodeText } from '@/lib/base/decode-text';
import { translators } from '@/lib/language/translate';
import { installation } from '@/lib/testing/installation';
import { loadCatalogue } from '../catalogues/context';
import { wordingFor } from '../record/wording';
import { findHeader } from './layouts/headings';
import { readCsv, readSpreadsheet } from './read-sheets';
import { expectEveryCellKept } from './testing/every-cell';

// Other people's registers. They are not part of the project, so these tests run only beside them.
const SHARED = join(import.meta.dirname, '..', '..', '..', '..', 'shared');
const files = ['cases', 'corpus']
  .map((folder) => join(folder, 'registers'))
  .filter((folder) => existsSync(join(SHARED, folder)))
  .flatMap((folder) => readdirSync(join(SHARED, folder)).map((name) => join(folder, name)))
  .filter((file) => /^[^.]+\.(csv|xlsx|ods|xls)$/.test(file));

const pattern = (source) => new RegExp(source, 'i');
const unique = (values) => [...new Set(values.filter(Boolean))].sort();
const basesOf = (purposes) => unique(purposes.map(({ legalBasis }) => legalBasis));

const CHECKS = {
  role: (wanted, { role }) => expect(role).toBe(wanted),
  bases: (wanted, { purposes }) => expect(basesOf(purposes)).toEqual(unique(wanted)),
  neverBases: (barred, { purposes }) => expect(basesOf(purposes).filter((one) => barred.includes(one))).toEqual([]),
  basisOf(byPurpose, { purposes }) {
    for (const [source, wanted] of Object.entries(byPurpose))
      expect(basesOf(purposes.filter(({ purpose }) => pattern(source).test(purpose)))).toEqual(unique(wanted));
  },
  countries: (wanted, { transfers }) =>
    expect(unique((transfers ?? []).map(({ country }) => country))).toEqual(unique(wanted)),
  mechanisms: (wanted, { transfers }) =>
    expect(Object.fromEntries(transfers.map(({ country, mechanism }) => [country, mechanism]))).toMatchObject(wanted),
  noTransfers: (_, { transfers }) => expect(transfers).toEqual([]),
  keeps(sources, activity) {
    for (const source of sources) expect(JSON.stringify(activity)).toMatch(pattern(source));
  },
};

function expectEntries({ has = [], not = [], count }, field, activity, catalogue) {
  const entries = [activity[field] ?? []].flat();
  const titles = entries.flatMap((entry) =>
    typeof entry === 'string'
      ? entry
      : Object.values(translators).map((t) => wordingFor(t, catalogue).entry(field, entry).title),
  );
  for (const source of has) expect(titles).toContainEqual(expect.stringMatching(pattern(source)));
  for (const source of not) expect(titles).not.toContainEqual(expect.stringMatching(pattern(source)));
  if (count !== undefined) expect(entries).toHaveLength(count);
}

it.runIf(files.length > 0).each(files)('%s', async (file) => {
  const path = join(SHARED, file);
  const wanted = JSON.parse(readFileSync(path.replace(/\.\w+$/, '.expect.json'), 'utf8'));
  const { api, store } = installation();
  const bytes = readFileSync(path);
  const sheets = file.endsWith('.csv')
    ? [readCsv(decodeText(bytes).text, (rows) => findHeader(rows).score * 100 + rows[0].length)]
    : await readSpreadsheet(bytes);
  await expectEveryCellKept(store, bytes, sheets);
  const load = async (content) => {
    await api('POST /register/imports', { content: content.toString('base64') });
    return api('GET /activities');
  };
  const before = wanted.before ? await load(readFileSync(join(path, '..', wanted.before))) : [];
  const activities = await load(bytes);
  expect(activities).toEqual(
    expect.arrayContaining(before.map(({ id, name }) => expect.objectContaining({ id, name }))),
  );
  expect([wanted.count].flat()).toContain(activities.length);
  const only = (where) => {
    const fitting = activities.filter((one) => Object.entries(where).every(([field, value]) => one[field] === value));
    expect(fitting, JSON.stringify(where)).toHaveLength(1);
    return fitting[0];
  };
  const catalogue = await loadCatalogue(store);
  for (const { name, where = { name }, ...checks } of wanted.activities ?? [])
    for (const [key, value] of Object.entries(checks))
      if (CHECKS[key]) CHECKS[key](value, only(where));
      else expectEntries(value, key, only(where), catalogue);
  const groupsOf = (names = []) =>
    unique(names.flatMap((name) => only({ name }).subjects.map(({ subject }) => subject)));
  if (wanted.oneGroup) expect(groupsOf(wanted.oneGroup)).toHaveLength(1);
  expect(groupsOf(wanted.otherGroups).filter((one) => groupsOf(wanted.oneGroup).includes(one))).toEqual([]);
});
