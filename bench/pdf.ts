import { setTimeout as sleep } from 'node:timers/promises';
import { EVENTS_PER_JOB, estateEvents, JOBS, take } from './estate';
import { install } from './installation';
import { BATCH, batchesOf, type Send, sendBatches, timed, whileSending } from './load';
import { approveAll, untilRenderedAhead } from './people';
import { peakMb, resetPeak } from './processes';
import { ratio, report, under, whole } from './report';

async function exportPdf(send: Send, edition: string): Promise<void> {
  const { id } = JSON.parse(await send('/api/v1/exports', JSON.stringify({ format: 'pdf', edition })));
  for (;;) {
    const { status, error } = JSON.parse(await send(`/api/v1/exports/${id}`));
    if (status === 'ready') return;
    if (status === 'failed') throw new Error(error);
    await sleep(100);
  }
}

export async function measurePdf(): Promise<void> {
  const { send, pid, stop } = await install();
  await sendBatches(send, batchesOf(estateEvents(), Math.ceil((EVENTS_PER_JOB * JOBS) / BATCH) * BATCH));
  const { length } = await approveAll(send);
  await untilRenderedAhead(pid);
  // New runs would change the activities. A repeat goes through a commit too.
  const [, repeat = ''] = take(estateEvents(), 2);
  const repeats = { next: () => ({ done: false as const, value: repeat }) };
  const measure = async (edition: string, what: string, seconds: number): Promise<number> => {
    resetPeak(pid);
    const { result: ms, p99 } = await whileSending(send, repeats, () => timed(() => exportPdf(send, edition)));
    report(`${what} of ${length} approved activities`, ...under(ms / 1000, seconds, 's'));
    report('the server’s peak memory then', ...under(peakMb(pid), 600, 'MB'));
    report('p99 of ingest then', ...under(p99, 250, 'ms'));
    return ms;
  };
  await measure('authority', 'the authority’s edition', 15);
  const cold = await measure('full', 'the full edition, cold,', 60);
  const [{ id, revision }] = JSON.parse(await send('/api/v1/activities')).items;
  await send(`/api/v1/activities/${id}`, JSON.stringify({ revision, description: 'Changed.' }), 'PATCH');
  const again = await timed(() => exportPdf(send, 'full'));
  report('the same after one activity changed', `${whole(again / 1000)} s`, ratio(again / cold, 'at most', 0.1));
  await stop();
}
