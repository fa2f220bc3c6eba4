import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Store } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import { type Admission, admit, type Sender, type Submission } from './admit';
import { admitAside } from './admit-aside';
import { keepAdmitted, type Outcome } from './ingest';
import { meters } from './meters';

/** Small enough that other requests get their turn between two commits. */
const COMMIT_EVENTS = 250;
const COMMIT_BYTES = 4 * 1024 * 1024;
/** Fewer events do not pay for the way to another thread. */
const WORTH_A_THREAD = 200;

type Content = Submission['content'];

export type Submit = (sender: Sender, contents: Content[]) => Promise<Outcome[]>;

interface Part {
  contents: Content[];
  admissions(): Admission[];
}

interface Waiting extends Part {
  resolve(outcomes: Outcome[]): void;
  reject(error: unknown): void;
}

/** Takes from the front as many items as make one commit, and at least one. */
function takeOneCommit<T>(items: T[], contentsOf: (item: T) => Content[]): T[] {
  let taken = 0;
  let events = 0;
  let bytes = 0;
  while (taken < items.length && events < COMMIT_EVENTS && bytes < COMMIT_BYTES) {
    for (const content of contentsOf(items[taken++] as T)) {
      events += 1;
      bytes += Buffer.isBuffer(content) ? content.length : 0;
    }
  }
  return items.splice(0, taken);
}

async function admitNext(sender: Sender, rest: Content[]): Promise<Part> {
  const contents = takeOneCommit(rest, (one) => [one]);
  if (contents.length >= WORTH_A_THREAD && contents.every((one) => Buffer.isBuffer(one)))
    return { contents, admissions: await admitAside(sender, contents) };
  const admissions = contents.map((content) => admit({ sender, content }));
  return { contents, admissions: () => admissions };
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
      const admissions = group.flatMap((one) => one.admissions());
      const outcomes = await store.transaction((tx) => keepAdmitted(tx, admissions));
      outcomes.forEach(count);
      for (const one of group) one.resolve(outcomes.splice(0, one.contents.length));
    } catch (error) {
      for (const one of group) one.reject(error);
    }
  }

  async function drain(): Promise<void> {
    draining = true;
    while (waiting.length > 0) {
      await yieldToOthers();
      await commit(takeOneCommit(waiting, (one) => one.contents));
    }
    draining = false;
  }

  return async (sender, all) => {
    const outcomes: Outcome[] = [];
    const rest = [...all];
    for (let next = admitNext(sender, rest); outcomes.length < all.length; ) {
      const part = await next;
      // The next part is admitted while this one is committed.
      next = admitNext(sender, rest);
      const committed = new Promise<Outcome[]>((resolve, reject) => waiting.push({ ...part, resolve, reject }));
      if (!draining) void drain();
      const unanswered = all.length - outcomes.length;
      meters.waiting.inc(unanswered);
      const [own] = await Promise.all([committed, next]).finally(() => meters.waiting.dec(unanswered));
      outcomes.push(...own);
    }
    return outcomes;
  };
}
