import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';

const ROOT = join(import.meta.dirname, '..', '..', '..');
const SPEC = join(ROOT, '..', 'shared', 'corpus', 'spec');
const schemasIn = (folder) =>
  existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith('.json'))
        .map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')))
    : [];

/** What is wrong with these events under our facet schemas and, where a copy is at hand, under OpenLineage's. */
export function specViolations(events) {
  const own = schemasIn(join(ROOT, 'public', 'schemas'));
  const facets = schemasIn(join(SPEC, 'facets'));
  const [core] = schemasIn(SPEC);
  const ajv = addFormats(new Ajv({ strict: false, schemas: [...own, ...facets, ...(core ? [core] : [])] }));
  const against = (id, value) => (ajv.validate(id, value) ? [] : [`${id}: ${ajv.errorsText()}`]);
  return events.flatMap((event) => [
    ...(core ? against(core.$id, event) : []),
    ...[event.run, event.job, event.dataset, ...(event.inputs ?? []), ...(event.outputs ?? [])]
      .flatMap((part) => Object.entries(part?.facets ?? {}))
      .flatMap(([name, facet]) => {
        if (facet._deleted) return [];
        if (facet._schemaURL.startsWith('urn:')) return against(facet._schemaURL, facet);
        return core
          ? against(facets.find(({ $id }) => $id.endsWith(facet._schemaURL.split('/').at(-1))).$id, { [name]: facet })
          : [];
      }),
  ]);
}

export const storedEvents = async (api) =>
  String(await api('GET /events/export'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
