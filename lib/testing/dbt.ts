import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { locateManifest } from '@/lib/connectors/dbt/locate';
import { manifestSchema } from '@/lib/connectors/dbt/manifest';

const unpacked = (name) => gunzipSync(readFileSync(`cli/testing/dbt/${name}.gz`)).toString();

/** What real dbt-ol sent for the clinic's project. */
export const captured = (name) =>
  unpacked(`${name}.ndjson`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const clinicManifest = () => JSON.parse(unpacked('manifest.json'));

export async function importManifest({ store, send }, manifest = clinicManifest(), where = {}) {
  const { events } = await locateManifest(store, manifestSchema.parse(manifest), where);
  return send(...events.map((event) => Buffer.from(event)));
}
