import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { ENDPOINTS } from '@/app/api/v1/_api/endpoints';
import { openApiDocument } from '@/app/api/v1/_api/openapi';
import { onPostgres } from '@/db/testing/engines';
import { temporaryFolder } from '@/lib/testing/installation';
import { breakingChanges } from './testing/breaking-changes';
import { client, launch, nachweis } from './testing/server';

const RELEASES = 'cli/testing/releases';
const present = () => JSON.parse(JSON.stringify(openApiDocument(ENDPOINTS)));

describe.each(readdirSync(RELEASES))('what was made with %s', (release) => {
  const file = (name) => join(import.meta.dirname, '..', RELEASES, release, name);
  const unpacked = (name) => gunzipSync(readFileSync(file(`${name}.gz`)));

  it('opens whole, verifies and exports again', async () => {
    const folder = temporaryFolder();
    for (const name of ['nachweis.db', 'secret.key']) writeFileSync(join(folder, name), unpacked(name));
    const env = onPostgres ? { NACHWEIS_SECRET: unpacked('secret.key').toString() } : {};
    if (onPostgres) expect(nachweis(folder, ['move'], { env })).toMatchObject({ status: 0 });
    const key = nachweis(folder, ['key', 'create', '--name', 'admin', '--role', 'admin']).stdout.trim();
    for (const command of [['verify'], ['verify', file('record.pdf')]])
      expect(nachweis(folder, command)).toMatchObject({ status: 0 });
    const server = await launch('serve', folder, env);
    try {
      const { request, api, finished, exported } = client(server.url, key);
      expect(await (await request('GET /events/export')).text()).toBe(unpacked('events.ndjson').toString());
      const answersAsBefore = async () => {
        for (const [route, answer] of Object.entries(JSON.parse(unpacked('answers.json'))))
          expect(await api(route)).toMatchObject(answer);
        expect(await (await request('GET /register/map.svg')).text()).toContain('Besucherbuch');
      };
      await answersAsBefore();
      expect(nachweis(folder, ['rebuild'])).toMatchObject({ status: 0 });
      await answersAsBefore();
      const [{ id }] = (await api('GET /exports')).items;
      expect((await finished(id)).equals(readFileSync(file('record.pdf')))).toBe(true);
      expect(JSON.parse(await exported({ format: 'json' })).checkpoint.size).toBeGreaterThan(0);
    } finally {
      await server.stop();
    }
  });

  it('still finds its API', () => {
    // The changelog announces the limit on patterns.
    const isUnannounced = (change) => !change.endsWith('patterns items maxLength');
    expect(breakingChanges(JSON.parse(unpacked('openapi.json')), present()).filter(isUnannounced)).toEqual([]);
  });
});

const body = (paths) => paths['/api/v1/keys'].post.requestBody.content['application/json'].schema;
const answer = (paths) => paths['/api/v1/keys'].post.responses[201].content['application/json'].schema;

it.each([
  ['a lost route', true, (paths) => delete paths['/api/v1/jobs']],
  ['a lost field', true, (paths) => delete answer(paths).properties.key],
  ['another type', true, (paths) => Object.assign(answer(paths).properties.key, { type: 'integer' })],
  ['a newly required field', true, (paths) => body(paths).required.push('colour')],
  [
    'a newly required parameter',
    true,
    (paths) => paths['/api/v1/jobs'].get.parameters.push({ name: 'x', required: true }),
  ],
  ['a tighter bound', true, (paths) => Object.assign(body(paths).properties.name, { maxLength: 20 })],
  ['a looser bound', false, (paths) => Object.assign(body(paths).properties.name, { maxLength: 900 })],
  ['a new field', false, (paths) => Object.assign(answer(paths).properties, { colour: {} })],
  ['a field that became optional', false, (paths) => body(paths).required.pop()],
])('%s breaks programs: %s', (_, breaks, change) => {
  const changed = present();
  change(changed.paths);
  expect(breakingChanges(present(), changed).length > 0).toBe(breaks);
});
