import { expect, it } from 'vitest';
import { installation } from '@/lib/testing/installation';
import { readValue, writeValue } from './queries/installation';

const writeTwice = (tx) =>
  tx.connection.executeEach('insert into installation (name, value) values (?, ?)', [
    ['views', 'a'],
    ['views', 'b'],
  ]);

it('commits nothing when a write fails that nobody waited for', async () => {
  const { store } = installation();
  const failing = store.transaction(async (tx) => {
    await writeValue(tx, 'scrub', 'lost');
    await writeTwice(tx);
  });
  await expect(failing).rejects.toThrow(/unique/i);
  expect([await readValue(store, 'scrub'), await readValue(store, 'views')]).toEqual([undefined, undefined]);
});

it('an attempt undoes its own writes, and never swallows an earlier failure', async () => {
  const { store } = installation();
  await store.transaction(async (tx) => {
    await writeValue(tx, 'scrub', 'kept');
    expect(await tx.attempt(() => writeTwice(tx))).toHaveProperty('error');
  });
  expect([await readValue(store, 'scrub'), await readValue(store, 'views')]).toEqual(['kept', undefined]);

  const failing = store.transaction(async (tx) => {
    await writeTwice(tx);
    await tx.attempt(() => writeValue(tx, 'scrub', 'lost'));
  });
  await expect(failing).rejects.toThrow(/unique/i);
  expect(await readValue(store, 'scrub')).toBe('kept');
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
