// One installation that grows to its full size.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { estateEvents, take } from './estate';
import { type Installation, install, scratchFolder } from './installation';
import { BATCH, batchesOf, batchRate, type Events, sendBatches, sender, sendSingly, whileSending } from './load';
import { BASELINE, finish, NACHWEIS, peakMb, serve } from './processes';
import { measureReads } from './reads';
import { ratio, report, under, whole } from './report';

const SINGLES = 10_000;
const SLICES = 5;

async function measureSingles({ send }: Installation, events: Events): Promise<void> {
  const bare = await serve(scratchFolder(), BASELINE, 'bare', scratchFolder());
  const baseline = await sendSingly(sender(bare.url), estateEvents(), SINGLES);
  await bare.stop();
  const { rate, p99, longest } = await sendSingly(send, events, SINGLES);
  const figure = `${whole(rate)}/s; the bare server ${whole(baseline.rate)}/s`;
  report('single events, 32 connections', figure, ratio(rate / baseline.rate, 'at least', 1 / 5));
  report('their p99', `${whole(p99)} ms, longest ${whole(longest)} ms`, ['under 100 ms', p99 < 100]);
}

async function measureUpkeep(
  { send, folder }: Installation,
  events: Events,
  total: number,
  rate: number,
): Promise<void> {
  for (const command of [['verify'], ['rebuild']]) {
    const { seconds, mb } = await finish(folder, NACHWEIS, ...command);
    const own = total / seconds;
    report(
      `\`${command[0]}\`, against batch ingest`,
      `${whole(own)}/s in ${whole(mb)} MB; ingest of the same events ${whole(rate)}/s`,
      ratio(own / rate, 'at least', 1),
    );
  }
  for (const command of [['verify'], ['backup', join(scratchFolder(), 'backup')], ['rebuild']]) {
    const { p99, longest } = await whileSending(send, events, () => finish(folder, NACHWEIS, ...command));
    report(`ingest during \`${command[0]}\``, `p99 ${whole(p99)} ms, longest ${whole(longest)} ms`, [
      'p99 under 250 ms',
      p99 < 250,
    ]);
  }
}

export async function measureHistory(total: number, parts: Set<string>): Promise<void> {
  const tenth = total / 10;
  const window = Math.max(total / 20, BATCH);
  const installation = await install();
  const events = estateEvents();
  const { send, folder, pid } = installation;
  const floorFolder = scratchFolder();
  /** The floor is measured between the batches, because a shared machine's speed drifts from minute to minute. */
  const measureWindow = async (): Promise<{ rate: number; floor: number }> => {
    const slice = window % (SLICES * BATCH) === 0 ? window / SLICES : window;
    let own = 0;
    let floor = 0;
    for (let done = 0; done < window; done += slice) {
      own += slice / (await batchRate(send, events, slice));
      const { output } = await finish(folder, BASELINE, 'floor', floorFolder, `${slice}`, `${BATCH}`);
      floor += slice / Number(output);
    }
    return { rate: window / own, floor: window / floor };
  };

  const opening = await batchRate(send, events, tenth - window);
  const { rate: early, floor } = await measureWindow();
  // A rebuild also pays for the first sight of every job and dataset, so it is held against the same events.
  const overall = tenth / ((tenth - window) / opening + window / early);
  const against = `${whole(early)}/s; the floor ${whole(floor)}/s`;
  report(`batch ingest at ${whole(tenth)} events`, against, ratio(early / floor, 'at least', 1 / 3));
  if (parts.has('upkeep')) await measureUpkeep(installation, events, tenth, overall);
  await sendBatches(send, batchesOf(events, total - tenth - window));
  const { rate: late, floor: lateFloor } = await measureWindow();
  report(
    `batch ingest at ${whole(total)} events`,
    `${whole(late)}/s; the floor ${whole(lateFloor)}/s`,
    ratio(late / lateFloor, 'at least', 1 / 3),
  );

  const raw = (total * take(estateEvents(), 4000).join('').length) / 4000;
  const disk = ['', '-wal'].reduce((sum, end) => sum + statSync(join(folder, `nachweis.db${end}`)).size, 0);
  report('disk', `${whole(disk / 1e6)} MB for ${whole(raw / 1e6)} MB of events`, ratio(disk / raw, 'at most', 0.5));
  // Waits for the read models.
  await send('/api/v1/overview');
  await measureSingles(installation, events);
  const { total: stored } = JSON.parse(await send('/api/v1/events?limit=1'));
  if (stored < total + SINGLES) throw new Error(`only ${stored} events are stored`);
  report('the server’s peak memory, with ingest and the read models', ...under(peakMb(pid), 500, 'MB'));
  if (parts.has('reads')) {
    await measureReads(installation, events);
    report('its peak with people’s work, their PDFs and all reads', `${whole(peakMb(pid))} MB`);
  }

  await installation.stop();
}
