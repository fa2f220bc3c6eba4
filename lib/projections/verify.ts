import { selectMarks } from '@/db/queries/dirty';
import { selectFindingStates } from '@/db/queries/finding-states';
import { countOccurrences, selectFindings } from '@/db/queries/findings';
import { selectGists } from '@/db/queries/history';
import { readValue } from '@/db/queries/installation';
import type { Reader, Store } from '@/db/store';
import { byId, idsOf } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { GONE, type History } from '@/lib/evidence/history';
import { fault } from '@/lib/evidence/verify-entries';
import { verifyHistory } from '@/lib/evidence/verify-history';
import { ruleOf } from '@/lib/findings/rules';
import type { FindingState } from '@/lib/findings/states/state';
import { findingHistory, stateIn } from '@/lib/findings/states/state';
import { storedEvidence } from '@/lib/register/activities/load-register';
import { jobHistory, loadJobSummaries } from '@/lib/register/assignment/job-summaries';
import { evidenceHistory } from '@/lib/register/evidence/evidence';
import { isRebuilding } from './projector';

async function compare<State>(db: Reader, { kind, gistOf }: History<State>, stored: Map<string, State>): Promise<void> {
  const recorded = new Map((await selectGists(db, kind)).map(({ id, gist }) => [id, gist]));
  for (const id of new Set([...recorded.keys(), ...stored.keys()])) {
    const state = stored.get(id);
    if ((state ? gistOf(state) : GONE) !== (recorded.get(id) ?? GONE)) throw fault('verify.readModel', { kind, id });
  }
}

/** The next failure is counted on from what ingest has stored. */
async function compareOccurrences(db: Reader, findings: FindingState[]): Promise<void> {
  const ids = idsOf(findings);
  const raised = byId(await selectFindings(db, ids));
  const counted = byId(await countOccurrences(db, ids, Number.MAX_SAFE_INTEGER));
  const pending = new Set(await selectMarks(db, 'run-finding', Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));
  for (const { id, occurrences } of findings)
    if (!pending.has(id) && [raised, counted].some((rows) => rows.get(id)?.occurrences !== occurrences))
      throw fault('verify.readModel', { kind: 'finding', id });
}

/** Holds what exports print against the history, and the history against the log. `db` must be a snapshot. */
export async function verifyReadModels(db: Reader): Promise<void> {
  await verifyHistory(db);
  if (await isIncomplete(db)) return;
  const findings = (await selectFindingStates(db)).map(stateIn);
  await compare(db, findingHistory, byId(findings));
  await compareOccurrences(
    db,
    findings.filter(({ rule }) => ruleOf(rule).onRun),
  );
  await compare(db, jobHistory, byId(await loadJobSummaries(db)));
  await compare(db, evidenceHistory, await storedEvidence(db));
}

/** During a rebuild, and until the projector has made up for it. */
async function isIncomplete(db: Reader): Promise<boolean> {
  return (await isRebuilding(db)) || (await readValue(db, 'unprojected')) !== undefined;
}

/** One consistent reading for a document, of read models that are whole and agree with the log. */
export function readVerified<T>(store: Store, read: (db: Reader) => Promise<T>): Promise<T> {
  return store.snapshot(async (db) => {
    if (await isIncomplete(db)) throw new HttpError(503, 'refusal.rebuilding');
    await verifyReadModels(db);
    return read(db);
  });
}
