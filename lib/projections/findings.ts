import { markDirty, WHOLE } from '@/db/queries/dirty';
import { replaceFindingStates, selectFindingStates } from '@/db/queries/finding-states';
import { selectFindings } from '@/db/queries/findings';
import { selectGists } from '@/db/queries/history';
import { readValue, writeValue } from '@/db/queries/installation';
import { byId, idsOf } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { advanceHistory } from '@/lib/evidence/history';
import { ruleOf } from '@/lib/findings/rules';
import { foldConditions } from '@/lib/findings/states/folded';
import { type FindingState, findingHistory, ownerOf, rowOf, stateIn } from '@/lib/findings/states/state';
import { observationOf, storeFindings } from '@/lib/findings/states/store';
import { erasedNameDocuments } from '@/lib/lineage/naming/former-ids';
import { withoutSecretsIn } from '@/lib/openlineage/secrets';
import type { Step } from './step';

export const projectRunFindings: Step = async (tx, ids, now) =>
  storeFindings(tx, ids, (await selectFindings(tx, ids)).map(observationOf), now);

/** After a decision, or a change to their activity. */
export const projectFindings: Step = async (tx, ids, now) => {
  const held = (await selectFindingStates(tx, 'id', ids)).map(stateIn);
  await storeFindings(tx, idsOf(held), held, now);
};

/**
 * After a rebuild. Events do not say since when a condition has held, so findings go on from their history, or from
 * the rows that a migration has brought. Everything that the history knows is then worked out again.
 */
export const resumeFindings: Step = async (tx) => {
  const now = Date.now();
  await advanceHistory(tx, now);
  if ((await readValue(tx, 'history-since')) === '') await writeValue(tx, 'history-since', String(now));
  const stored = await selectFindingStates(tx);
  const states = byId<FindingState>([
    // An earlier release may have noted a connection string whole.
    ...stored.map((row) => withoutSecretsIn(stateIn(row))),
    ...(await findingHistory.at(tx, Number.MAX_SAFE_INTEGER)).values(),
  ]);
  for (const { id, body } of await erasedNameDocuments.all(tx)) {
    const state = states.get(id);
    const currentId = body[0]?.currentId;
    if (!state || !currentId || digest(state.rule, state.subject) === id) continue;
    states.delete(id);
    states.set(currentId, { ...state, id: currentId });
  }
  const conditions = byId([...states.values()].filter(({ rule }) => !ruleOf(rule).onRun));
  for (const one of await foldConditions(tx, conditions, now)) states.set(one.id, one);
  // With no status and no causes, each is stored anew, and its incident with it.
  const rows = [...states.values()].map((state) => rowOf({ ...state, status: '', causes: [] }, state.id));
  await replaceFindingStates(tx, idsOf(stored), rows);

  const raised = [...rows.filter(({ rule }) => ruleOf(rule).onRun), ...(await selectFindings(tx))];
  await markDirty(
    tx,
    'run-finding',
    [...raised, ...(await selectGists(tx, 'finding')).filter(({ id }) => !states.has(id))].map(({ id }) => id),
  );
  for (const { subject } of conditions.values())
    await markDirty(tx, subject.job ? 'job-rules' : 'activity-rules', subject.dataset ? [] : [ownerOf(subject)]);
  for (const kind of ['footprint', 'dataset', 'job', 'activity'] as const)
    await markDirty(
      tx,
      kind,
      (await selectGists(tx, kind)).map(({ id }) => id),
    );
  await markDirty(tx, 'everything', WHOLE);
};
