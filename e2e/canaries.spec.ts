import { expect } from '@playwright/test';
import { nameEverywhere, quoting } from '../lib/testing/canaries';
import { everyPage, test } from './demo';

const CANARY = 'kanarienvogel';

/** Calls the API as the signed-in admin, with lists as arrays. */
const callerOf =
  ({ request }) =>
  async (route, data) => {
    const [method, path] = route.split(/ (.*)/s);
    const response = await request.fetch(`/api/v1${path}`, { method, data });
    const answer = await response.json();
    expect(response.ok(), `${route}: ${answer.detail}`).toBe(true);
    return answer.items ?? answer;
  };

/** Every page there is, and the pages of all that the test has planted. */
async function pagesOf(admin, api, before) {
  const paths = await everyPage(admin);
  const fresh = async (list) =>
    (await api(`GET /${list}?limit=1000`)).map(({ id }) => id).filter((id) => !before.has(id));
  const planted = [];
  for (const [list, page] of [
    ['datasets', 'datasets'],
    ['jobs', 'jobs'],
    ['runs', 'runs'],
    ['activities', 'register'],
  ]) {
    const own = paths.filter((path) => new RegExp(`^/${page}/[\\w-]{16}`).test(path));
    for (const id of await fresh(list)) planted.push(...own.map((path) => path.replace(/(?<=^\/\w+\/)[^/]+/, id)));
  }
  const datasets = await fresh('datasets');
  return [
    ...paths,
    ...planted,
    ...(await fresh('events')).map((id) => `/events/${id}`),
    ...(await fresh('findings')).map((id) => `/findings?status=all&id=${id}`),
    ...datasets.map((id) => `/lineage?dataset=${id}`),
    ...datasets.flatMap((from) => datasets.map((to) => `/lineage?dataset=${to}&panel=${from}.${to}`)),
    '/search?q=kanarien',
    '/catalogues?kind=system',
    '/answers?subject=employee',
  ];
}

async function plant(demo, work) {
  const admin = await demo.signIn('admin');
  const api = callerOf(admin);
  const lists = await Promise.all(
    ['datasets', 'jobs', 'runs', 'activities', 'events', 'findings'].map((list) => api(`GET /${list}?limit=1000`)),
  );
  await work(api, async (...events) => (await api('POST /lineage/batch', events)).receipts);
  return { admin, paths: await pagesOf(admin, api, new Set(lists.flat().map(({ id }) => id))) };
}

/** The page's source, which also holds all that its scripts are given. */
async function leaks({ request }, paths) {
  const found = [];
  for (const path of paths) {
    const response = await request.get(path);
    expect.soft(response.status(), path).toBeLessThan(500);
    const text = await response.text();
    const at = text.search(new RegExp(CANARY, 'i'));
    if (at >= 0) found.push(`${path}: ${text.slice(Math.max(0, at - 100), at + 40)}`);
  }
  return found;
}

test('no page shows what an event quotes to those who may not read events', async ({ demo }) => {
  const { admin, paths } = await plant(demo, (_, send) => send(quoting(CANARY)));
  expect((await leaks(admin, paths)).length).toBeGreaterThan(4);
  for (const role of ['auditor', 'council', 'owner'])
    expect(await leaks(await demo.signIn(role), paths), role).toEqual([]);
});

test('no page shows a hidden name', async ({ demo }) => {
  const hiddenNamespaces = [`postgres://${CANARY}-db`, `${CANARY}-airflow`, 's3://mistyped'];
  const { admin, paths } = await plant(demo, async (api, send) => {
    await nameEverywhere(api, send, CANARY, { datasets: `postgres://${CANARY}-db:5432`, jobs: `${CANARY}-airflow` });
    for (const { id, roles } of await api('GET /users'))
      if (!roles.includes('admin')) await api(`PATCH /users/${id}`, { hiddenNamespaces });
  });
  await admin.goto('/settings/people');
  await expect(admin.getByRole('row', { name: /Demo DPO/ })).toContainText(/-db:5432.*mistyped ?Matches no namespace/);
  // Between them, these two roles open every page but the admin's.
  for (const role of ['dpo', 'engineer']) expect(await leaks(await demo.signIn(role), paths), role).toEqual([]);
});
