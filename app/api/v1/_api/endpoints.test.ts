import { afterAll, beforeAll, expect, it } from 'vitest';
import { client, serve } from '@/cli/testing/server';
import { ROLES } from '@/lib/auth/permissions';
import { ENDPOINTS } from './endpoints';

const READERS = 'auditor council dpo';

// Written out from the design, apart from the table that the server uses. The first match counts; an admin may do everything.
const ALLOWED = [
  [/^POST \/lineage(\/batch)?$/, 'emitter engineer'],
  [/^POST \/sources/, 'engineer'],
  [/^\w+ \/account/, `${READERS} engineer owner management`],
  [/^(GET \/cases|POST \/cases\/\{id\}\/(tasks|marks|files))/, `${READERS} engineer owner management`],
  [/^GET \/deletion-classes/, `${READERS} owner management`],
  [/confirmations$/, 'owner dpo'],
  [/^\w+ \/(cases|deletion-classes)/, 'dpo'],
  [/^POST \/users$|questionnaires/, 'dpo'],
  [/^POST \/activities\/\{id\}\/(approve|return|assessment)/, 'management dpo'],
  [/^GET \/(attachments|notices)/, `${READERS} owner management`],
  [/^(\w+ \/attachments|POST \/activities(\/\{id\}\/review)?$)/, 'owner dpo'],
  [/^\w+ \/notices/, 'dpo'],
  [/^(GET \/(meetings|rule-settings|exports|signing-certificate)|POST \/verifications)/, `${READERS} management`],
  [/^(GET \/(connectors|unread-rows)|\w+ \/declarations)/, 'engineer dpo'],
  [/^\w+ \/connectors/, ''],
  [/^POST \/lineage\/checks/, `${READERS} engineer`],
  [/^(POST|PUT|DELETE) \/(lineage|datasets)/, 'engineer dpo'],
  [/^GET \/(events\/export|events\/.*\/raw|sources|metrics)$/, 'engineer dpo'],
  [/^GET \/(events|jobs|runs|datasets|lineage)/, `${READERS} engineer`],
  [/^\w+ \/(keys|users|repositories|trusted-keys|channels|mail-server|deliveries)/, ''],
  [/^GET \/(inbox|assignment-rules|unknown-tags|tag-mappings|purposes|suggestions)/, READERS],
  [/^DELETE \/exports/, 'dpo'],
  [/^POST \/exports/, 'auditor management dpo'],
  [/^(POST \/signing-certificates|PUT \/time-stamp)/, ''],
  [/^GET \/log\/acts/, READERS],
  [/^GET \/log/, `${READERS} engineer`],
  [/^\w+ \/(erasures|download-links)/, 'dpo'],
  [/^GET \/findings/, `${READERS} engineer owner management`],
  [/^POST \/findings\/comments/, 'engineer owner council dpo'],
  [/^\w+ \/(findings|meetings|rule-settings)/, 'council dpo'],
  [/^GET \/register\/imports/, 'dpo'],
  [/^GET \/(activities|register|templates|overview|answers|entities|catalogues)/, `${READERS} owner management`],
  [/^(PATCH \/activities|POST \/activities\/\{id\}\/(submit|discard|evidence))/, 'owner dpo'],
  [
    /^\w+ \/(activities|register|templates|entities|catalogues|assignment|purpose-aliases|suggestions|tag-mappings)/,
    'dpo',
  ],
];
const PUBLIC = ['POST /setup', 'GET /openapi.json', 'GET /shared/{id}', 'POST /questionnaires/answers'];

let server;
const clients = {};
beforeAll(async () => {
  server = await serve();
  for (const role of ROLES)
    clients[role] = client(server.url, (await server.api('POST /keys', { name: role, role })).key);
});
afterAll(() => server.close());

it.each(ENDPOINTS.map(({ route }) => route).filter((route) => !PUBLIC.includes(route)))(
  '%s lets in only the roles that may',
  async (route) => {
    const status = async ({ request }) =>
      (await request(route.replace(/\{\w+\}/g, '1'), route.startsWith('GET') ? undefined : {})).status;
    const admitted = [];
    for (const role of ROLES) {
      const answer = await status(clients[role]);
      expect(answer).toBeLessThan(500);
      if (answer !== 403) admitted.push(role);
    }
    const [, roles] = ALLOWED.find(([pattern]) => pattern.test(route));
    expect(admitted.sort()).toEqual(`${roles} admin`.trim().split(' ').sort());
    expect(await status(client(server.url))).toBe(401);
  },
);

it('describes every route', async () => {
  const { paths } = await client(server.url).api('GET /openapi.json');
  for (const { route } of ENDPOINTS)
    expect(paths[`/api/v1${route.split(' ')[1]}`]).toHaveProperty(route.split(' ')[0].toLowerCase());
});

it('says which methods a route takes', async () => {
  const { status, headers } = await fetch(`${server.url}/api/v1/cases`, { method: 'HEAD' });
  expect([status, headers.get('allow')]).toEqual([405, 'GET, POST']);
});

it('names the field of a bad query', async () => {
  expect((await server.api('GET /jobs?limit=5000')).detail).toMatch(/^limit: /);
  expect((await server.request('GET /lineage/graph?namespace=a&name=b')).status).toBe(404);
});
