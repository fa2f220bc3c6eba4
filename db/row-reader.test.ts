import { expect, it } from 'vitest';
import { sortBy } from '@/lib/base/collections';
import { installation } from '@/lib/testing/installation';
import { putPlacements, selectPlacements } from './queries/placements';

const placed = (jobId, activityId) => ({ jobId, activityId, via: 'person', viaId: null });

it('a whole table gives the same object for an unchanged row, and never a stale one', async () => {
  const { store } = installation();
  const read = async () => sortBy(await selectPlacements(store), (row) => row.jobId);
  await store.transaction((tx) => putPlacements(tx, [placed('a', 'x'), placed('b', 'x'), placed('c', 'x')]));
  const before = await read();

  await store.transaction(async (tx) => {
    await putPlacements(tx, [placed('b', null)]);
    await tx.run("delete from placements where job_id = 'c'");
  });
  const after = await read();
  expect(after).toEqual([placed('a', 'x'), placed('b', null)]);
  expect(after[0]).toBe(before[0]);
  expect(before[1]).toEqual(placed('b', 'x'));
});
