import { DAY_MS, isoTime } from '@/lib/base/time';
import type { Turn } from './connector';
import type { Stretch } from './made-events';

/** The warehouse gave up on a stretch, for its size or the time that it took. A shorter one may do. */
export class TooMuch extends Error {}

export interface History {
  /** How long after its time a row may still appear. */
  lateMs: number;
  /** No stretch is split below this. */
  leastMs: number;
  read(stretch: Stretch): Promise<unknown>;
}

const SHRINK = 4;
/** Stretches in a row that were read before the next may be longer. */
const GROW_AFTER = 3;

/** Reads a stretch in parts of at most a day, as short as the warehouse needs them. */
export async function readInParts(
  { leastMs, read }: History,
  { from, to }: Stretch,
  done: (through: number) => Promise<unknown> = async () => undefined,
): Promise<void> {
  let span = DAY_MS;
  let streak = 0;
  for (let start = from; start < to; ) {
    // On a grid, so that every turn cuts the same shortest parts.
    const end = Math.min(start + span - ((start + span) % leastMs), to);
    try {
      await read({ from: start, to: end });
    } catch (error) {
      if (!(error instanceof TooMuch) || end - start <= leastMs) throw error;
      span = Math.max(leastMs, Math.floor((end - start) / SHRINK));
      streak = 0;
      continue;
    }
    await done(end);
    start = end;
    if (++streak % GROW_AFTER === 0) span = Math.min(DAY_MS, 2 * span);
  }
}

/** Reads up to now, from a little before where the last turn ended, and saves its place after every part. */
export function catchUp({ cursor, connector, save }: Turn<number>, history: History): Promise<void> {
  const to = Date.now();
  const first = connector.since ? Date.parse(connector.since) : to - 7 * DAY_MS;
  const from = cursor === null ? first : cursor - history.lateMs;
  return readInParts(
    history,
    { from, to },
    async (through) => through > (cursor ?? 0) && save(through, isoTime(through)),
  );
}
