import { selectIoSets, selectLiveIoSets, selectTouches } from '@/db/queries/io-sets';
import type { Reader } from '@/db/store';
import { idsOf, pluck, required, uniqueById } from '@/lib/base/collections';
import { found } from '@/lib/base/http-error';
import { type Dataset, describeDatasets, findDataset, firstDataset, resolveDatasets, sortByName } from '../datasets';
import type { Identified } from '../identity';
import { currentIds } from '../naming/former-ids';

export async function getDataset(db: Reader, id: string): Promise<Dataset> {
  const row = found(await firstDataset(db, await currentIds(db, id)), 'notFound.page');
  const root = await findDataset(db, row).catch(() => found(null, 'notFound.page'));
  return required((await describeDatasets(db, root ? [root] : []))[0], 'dataset');
}

/** All that a job has ever read and written. */
export async function datasetsOfJob(db: Reader, jobId: string): Promise<Record<'input' | 'output', Identified[]>> {
  const touches = await selectTouches(db, { ioSetIds: idsOf(await selectLiveIoSets(db, { jobIds: [jobId] })) });
  const resolve = await resolveDatasets(db, pluck(touches, 'rootId'));
  const on = (side: string): Identified[] =>
    sortByName(uniqueById(touches.filter((one) => one.side === side).map(({ rootId }) => resolve(rootId))));
  return { input: on('input'), output: on('output') };
}

/** The ids of the jobs that have read and written a dataset. */
export async function jobsOfDataset(db: Reader, rootId: string): Promise<Record<'input' | 'output', string[]>> {
  const touches = await selectTouches(db, { rootIds: [rootId] });
  const on = async (side: string): Promise<string[]> => {
    const ioSetIds = touches.filter((one) => one.side === side).map((one) => one.ioSetId);
    const ioSets = await selectIoSets(db, ioSetIds);
    return ioSets.flatMap(({ runs, jobId }) => (runs > 0 && jobId !== null ? jobId : []));
  };
  return { input: await on('input'), output: await on('output') };
}
