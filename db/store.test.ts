import { expect, it } from 'vitest';
import { installation } from '@/lib/testing/installation';
import { readValue, writeValue } from './queries/installation';
import { inserter, upserter } from './row-writer';
import { installation as values } from './schema/operation';

const TWICE = [
  { name: 'views', value: 'first secret' },
  { name: 'views', value: 'second secret' },
];
const writeTwice = (tx) => inserter(values)(tx, TWICE);

it('a write fails where it is made, and its transaction commits nothing', async () => {
  const { store } = installation();
  let wentOn = false;
  const failing = store.transaction(async (tx) => {
    await writeValue(tx, 'scrub', 'lost');
    await writeTwice(tx);
    wentOn = true;
  });
  await expect(failing).rejects.toThrow(/unique/i);
  expect([wentOn, await readValue(store, 'scrub'), await readValue(store, 'views')]).toEqual([
    false,
    undefined,
    undefined,
  ]);
});

it('the message of a failed write does not quote what was written', async () => {
  const { store } = installation();
  const { message } = await store
    .transaction(async (tx) => tx.orm.insert(values).values(TWICE))
    .catch((error) => error);
  expect(message).toMatch(/unique/i);
  expect(message).not.toContain('secret');
});

it('an attempt undoes its own writes alone', async () => {
  const { store } = installation();
  await store.transaction(async (tx) => {
    await writeValue(tx, 'scrub', 'kept');
    expect(await tx.attempt(() => writeTwice(tx))).toHaveProperty('error');
  });
  expect([await readValue(store, 'scrub'), await readValue(store, 'views')]).toEqual(['kept', undefined]);
});

it('of two rows with one key, an upsert keeps the later', async () => {
  const { store } = installation();
  await store.transaction((tx) => upserter(values, [values.name], [values.value])(tx, TWICE));
  expect(await readValue(store, 'views')).toBe('second secret');
});

it('a snapshot does not see what is committed meanwhile', async () => {
  const { store } = installation();
  const seen = await store.snapshot(async (db) => {
    const before = await readValue(db, 'scrub');
    await store.transaction((tx) => writeValue(tx, 'scrub', 'later'));
    return [before, await readValue(db, 'scrub'), await readValue(store, 'scrub')];
  });
  expect(seen).toEqual([undefined, undefined, 'later']);
});
