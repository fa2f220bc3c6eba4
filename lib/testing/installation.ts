import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { callDirectly } from '@/app/api/v1/_api/invoke';
import { settingsOf } from '@/db/testing/engines';
import { addUser } from '@/lib/auth/users';
import { configuredStore } from '@/lib/base/installation';
import { ingest } from '@/lib/ingest/ingest';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'nachweis-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Calls the API's own handlers without HTTP, and holds each answer against its published schema. */
function caller(store, principal) {
  return async (route, sent) => {
    const { endpoint, result } = await callDirectly(store, principal, route, JSON.parse(JSON.stringify(sent ?? {})));
    if (result instanceof Response) return Buffer.from(await result.arrayBuffer());
    const answer = JSON.parse(JSON.stringify(result));
    endpoint.answer.parse(answer);
    return 'nextCursor' in answer ? answer.items : answer;
  };
}

/** An empty installation on the engine under test, gone when the test ends. `api` acts as an admin. */
export function installation(folder = temporaryFolder()) {
  for (const [name, value] of Object.entries(settingsOf(folder))) vi.stubEnv(name, value);
  vi.stubEnv('NACHWEIS_SECRET', 'a secret that only these tests ever use');
  const store = configuredStore();
  onTestFinished(() => store.close());
  const admin = { id: 'admin', name: 'Admin', roles: ['admin'], namespaces: null };
  const bytesOf = (one) => (Buffer.isBuffer(one) ? one : Buffer.from(JSON.stringify(one)));
  return {
    folder,
    store,
    api: caller(store, admin),
    send: (...events) =>
      ingest(
        store,
        events.map((one) => ({ sender: admin, content: bytesOf(one) })),
      ),
    sendTo: (environment, ...events) =>
      ingest(
        store,
        events.map((one) => ({ sender: { ...admin, environment }, content: bytesOf(one) })),
      ),
    async person(role, more = {}) {
      const name = role;
      const user = await store.transaction((tx) =>
        addUser(tx, admin, { name, email: `${name}@example.com`, roles: [role], ...more }, null),
      );
      return Object.assign(caller(store, { ...user, namespaces: null }), { id: user.id });
    },
  };
}

/** Sets the clock, and nothing else, until the test ends. */
export function travelTo(time) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(time) });
  onTestFinished(() => vi.useRealTimers());
}
