import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Store } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import { ingest, type Outcome, type Submission } from './ingest';
import { meters } from './meters';

/** Small enough that other requests get their turn between two commits. */
const COMMIT_EVENTS = 250;
const COMMIT_BYTES = 4 * 1024 * 1024;

export type Submit = (submissions: Submission[]) => Promise<Outcome[]>;

interface Waiting {
  submissions: Submission[];
  resolve(outcomes: Outcome[]): void;
  reject(error: unknown): void;
}

const sizeOf = ({ content }: Submission): number => (Buffer.isBuffer(content) ? content.length : 0);

/** How many items from the front make one commit. Always at least one. */
function oneCommit<T>(items: T[], submissionsOf: (item: T) => Submission[]): number {
  let taken = 0;
  let events = 0;
  let bytes = 0;
  while (taken < items.length && events < COMMIT_EVENTS && bytes < COMMIT_BYTES) {
    for (const submission of submissionsOf(items[taken++] as T)) {
      events += 1;
      bytes += sizeOf(submission);
    }
  }
  return taken;
}

function count(outcome: Outcome): void {
  if (outcome instanceof HttpError) meters.refusals.inc({ cause: outcome.reason.key.replace('refusal.', '') });
  meters.events.inc({ result: outcome instanceof HttpError ? 'refused' : outcome.duplicate ? 'duplicate' : 'stored' });
}

/** Concurrent requests share a commit, and a large batch takes turns with them. */
export function ingestQueue(store: Store): Submit {
  const waiting: Waiting[] = [];
  let draining = false;

  async function commit(group: Waiting[]): Promise<void> {
    try {
      const outcomes = await ingest(
        store,
        group.flatMap((one) => one.submissions),
      );
      outcomes.forEach(count);
      for (const one of group) one.resolve(outcomes.splice(0, one.submissions.length));
    } catch (error) {
      for (const one of group) one.reject(error);
    }
  }

  async function drain(): Promise<void> {
    draining = true;
    while (waiting.length > 0) {
      await yieldToOthers();
      await commit(
        waiting.splice(
          0,
          oneCommit(waiting, (one) => one.submissions),
        ),
      );
    }
    draining = false;
  }

  return async (all) => {
    const outcomes: Outcome[] = [];
    for (const rest = [...all]; rest.length > 0; ) {
      const submissions = rest.splice(
        0,
        oneCommit(rest, (one) => [one]),
      );
      const committed = new Promise<Outcome[]>((resolve, reject) => waiting.push({ submissions, resolve, reject }));
      if (!draining) void drain();
      const unanswered = all.length - outcomes.length;
      meters.waiting.inc(unanswered);
      outcomes.push(...(await committed.finally(() => meters.waiting.dec(unanswered))));
    }
    return outcomes;
  };
}
