import { setTimeout as sleep } from 'node:timers/promises';
import {
  clearMarks,
  type DirtyKind,
  fireTimers,
  firstDirtyKind,
  isDirty,
  keepTimer,
  nextTimer,
  selectMarks,
  WHOLE,
} from '@/db/queries/dirty';
import { readValue, writeValue } from '@/db/queries/installation';
import { lastEntryTime, logSize } from '@/db/queries/log';
import type { Reader, Store, Transaction } from '@/db/store';
import { bisect } from '@/db/transaction';
import { sameJson } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { logFault } from '@/lib/base/log';
import { DAY_MS } from '@/lib/base/time';
import { withSettledDocuments } from '@/lib/evidence/documents';
import { advanceHistory, historyHead } from '@/lib/evidence/history';
import { projectActivities } from './activities';
import { markDay, markEverything, markForAuditEvents } from './audit-events';
import { projectDatasets } from './datasets';
import { projectFindings, projectRunFindings, resumeFindings } from './findings';
import { projectIoSets } from './io-sets';
import { projectInbox, projectJobs } from './jobs';
import { applyActivityRules, applyDatasetRules, applyJobRules } from './rules';
import type { Step } from './step';
import { projectSuggestions } from './suggestions';

/** Each with the number of ids that it takes at once. */
const STEPS: Record<DirtyKind, [Step, number]> = {
  rebuild: [resumeFindings, 1],
  'audit-event': [markForAuditEvents, 200],
  everything: [markEverything, 1],
  day: [markDay, 1],
  footprint: [projectIoSets, 100],
  dataset: [projectDatasets, 100],
  job: [projectJobs, 50],
  suggestions: [projectSuggestions, 10],
  activity: [projectActivities, 5],
  'activity-rules': [applyActivityRules, 20],
  'job-rules': [applyJobRules, 50],
  'dataset-rules': [applyDatasetRules, 1],
  'run-finding': [projectRunFindings, 100],
  finding: [projectFindings, 100],
  inbox: [projectInbox, 1],
};

/** Emitters wait for the transaction under way. */
const TURN_MS = 40;
const REBUILD_PATIENCE_MS = 10_000;

export async function isRebuilding(db: Reader): Promise<boolean> {
  return (await readValue(db, 'rebuild')) !== undefined;
}

export async function refuseWhileRebuilding(db: Reader): Promise<void> {
  if (await isRebuilding(db)) throw new HttpError(503, 'refusal.rebuilding');
}

/** A fault in one job, dataset or activity is logged, and leaves its row as it was. It must not take every page with it. */
async function isolated(tx: Transaction, kind: DirtyKind, step: Step, ids: string[], now: number): Promise<void> {
  if (sameJson(ids, WHOLE)) return step(tx, ids, now);
  const failed = (id: string, error: unknown): undefined[] => [void logFault(`projecting the ${kind} ${id}`, error)];
  await bisect(tx, ids, (some) => step(tx, some, now).then(() => []), failed);
}

/** Projects what the log had made dirty by the position `through`, for as long as `ms`. True once nothing is left. */
export async function project(
  tx: Transaction,
  through: number,
  ms: number = Number.POSITIVE_INFINITY,
): Promise<boolean> {
  await refuseWhileRebuilding(tx);
  const entered = await lastEntryTime(tx);
  const turn = withSettledDocuments(tx);
  let deadline = Number.POSITIVE_INFINITY;
  for (;;) {
    const kind = await firstDirtyKind(tx, through);
    if (!kind) return writeValue(tx, 'unprojected', undefined).then(() => true);
    if (performance.now() > deadline) return false;
    deadline = Math.min(deadline, performance.now() + ms);
    const now = Math.min(Math.max(entered, (await historyHead(tx)).at), Date.now());
    if (kind === 'activity' || kind === 'finding') await keepTimer(tx, 'day', now - (now % DAY_MS) + DAY_MS);
    const [step, limit] = STEPS[kind];
    const ids = await selectMarks(tx, kind, through, limit);
    await clearMarks(tx, kind, ids);
    await isolated(turn, kind, step, ids, now);
  }
}

/**
 * The one gate before the read models. Once it resolves, they hold every write that was acknowledged before the call,
 * and all that time has brought about. It waits a little for a rebuild, and then refuses. `rest` comes after each turn.
 */
export async function catchUp(store: Store, rest?: (workedMs: number) => Promise<void>): Promise<void> {
  const deadline = performance.now() + REBUILD_PATIENCE_MS;
  while (await isRebuilding(store)) await (performance.now() < deadline ? sleep(50) : refuseWhileRebuilding(store));
  const now = Date.now();
  const through = Math.max(0, (await logSize(store)) - 1);
  for (;;) {
    if (await isDirty(store, through)) {
      const started = performance.now();
      const done = await store.transaction((tx) => project(tx, through, TURN_MS));
      if (!done) await rest?.(performance.now() - started);
    } else if ((await nextTimer(store)) <= now)
      await store.transaction((tx) => advanceHistory(tx, now).then(() => fireTimers(tx, now)));
    else return;
  }
}
