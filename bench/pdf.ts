import { setTimeout as sleep } from 'node:timers/promises';
import { estateEvents, JOBS, take } from './estate';
import { install } from './installation';
import { type Send, timed, whileSending } from './load';
import { peakMb } from './processes';
import { ratio, report, whole } from './report';

async function exportPdf(send: Send): Promise<void> {
  const { id } = JSON.parse(await send('/api/v1/exports', '{"format":"pdf"}'));
  for (;;) {
    const { status, error } = JSON.parse(await send(`/api/v1/exports/${id}`));
    if (status === 'ready') return;
    if (status === 'failed') throw new Error(error);
    await sleep(100);
  }
}

/** The first `share` of the estate's jobs, and so of its activities. */
async function measureExport(
  share: number,
): Promise<{ ms: number; mb: number; again: number; waits: string; p99: number }> {
  const { send, pid, stop } = await install();
  await send('/api/v1/lineage/batch', `[${take(estateEvents(), 2 * JOBS * share).join()}]`);
  // New runs would change more than one activity. A repeat goes through a commit too.
  const repeats = { next: () => ({ done: false as const, value: first }) };
  const [first = ''] = take(estateEvents(), 1);
  const { result: ms, p99, longest } = await whileSending(send, repeats, () => timed(() => exportPdf(send)));
  const mb = peakMb(pid);
  const [{ id, revision }] = JSON.parse(await send('/api/v1/activities')).items;
  await send(`/api/v1/activities/${id}`, JSON.stringify({ revision, description: 'Changed.' }), 'PATCH');
  const again = await timed(() => exportPdf(send));
  await stop();
  return { ms, mb, again, p99, waits: `p99 ${whole(p99)} ms, longest ${whole(longest)} ms` };
}

export async function measurePdf(): Promise<void> {
  const small = await measureExport(0.1);
  const large = await measureExport(1);
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  report(
    'signed PDF, 30 → 300 activities',
    `${seconds(small.ms)} → ${seconds(large.ms)}`,
    ratio(large.ms / small.ms, 'at most', 12),
  );
  report(
    'the server’s peak memory then',
    `${whole(small.mb)} → ${whole(large.mb)} MB`,
    ratio(large.mb / small.mb, 'at most', 1.5),
  );
  report('the same after one activity changed', seconds(large.again), ratio(large.again / large.ms, 'at most', 0.1));
  report('ingest during the PDF', large.waits, ['p99 under 250 ms', large.p99 < 250]);
}
