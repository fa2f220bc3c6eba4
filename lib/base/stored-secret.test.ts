import { expect, it } from 'vitest';
import { CONNECTOR_TYPES } from '@/lib/connectors/connector';
import { installation } from '@/lib/testing/installation';
import { listening } from '@/lib/testing/receivers';
import { readSecret } from './secrets';

const connector = (type) => (url) => ({ type, name: 'x', url, account: 'a', user: 'u', warehouse: 'w' });
const kafka = (url) => ({
  type: 'kafka',
  name: 'x',
  url: new URL(url).host,
  topic: 'lineage',
  protocol: 'SASL_SSL',
  mechanism: 'PLAIN',
  user: 'u',
});
const mail = (url) => ({
  host: `mail${new URL(url).port}.example.com`,
  port: 587,
  security: 'tls',
  from: 'a@example.com',
});

it.each([
  ...CONNECTOR_TYPES.map((type) => [type, 'POST /connectors', 'secret', type === 'kafka' ? kafka : connector(type)]),
  ['repository', 'POST /repositories', 'secret', (url) => ({ name: 'x', url })],
  ['mail server', 'PUT /mail-server', 'password', mail],
])('the credential of a %s is neither dropped nor moved unasked', async (_, route, field, settingsAt) => {
  const { api, store } = installation();
  const server = () => listening((_, response) => response.writeHead(401).end());
  const here = await server();
  const there = await server();
  const { id } = await api(route, { ...settingsAt(here), [field]: 'hunter2' });
  const change = async (url, more) => {
    await api(id ? `${route.replace('POST', 'PUT')}/${id}` : route, { ...settingsAt(url), [field]: null, ...more });
    return readSecret(store, id ?? 'smtp');
  };
  expect(await change(`${here}/another/path`)).toBe('hunter2');
  await expect(change(there)).rejects.toThrow(/would now be sent to/);
  expect(await change(there, { storedSecret: 'keep' })).toBe('hunter2');
  expect(await change(here, { [field]: 'new' })).toBe('new');
});
