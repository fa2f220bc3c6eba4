import { replaceCauses, replaceFindingStates, selectFindingStates } from '@/db/queries/finding-states';
import type { FindingRow } from '@/db/queries/findings';
import type { Transaction } from '@/db/store';
import { byId, sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Condition } from '../rule';
import { type RuleId, ruleOf } from '../rules';
import { assess } from './assess';
import { regroupIncidents } from './incidents';
import { findingHistory, type Observation, rowOf, stateIn } from './state';

/** The only way a finding changes. Those among `ids` that have no observation are gone. */
export async function storeFindings(
  tx: Transaction,
  ids: string[],
  observations: Observation[],
  now: number,
): Promise<void> {
  if (ids.length === 0) return;
  const held = byId(await selectFindingStates(tx, 'id', ids));
  const states = byId(await assess(tx, observations, now));
  const causesOf = (findings: Map<string, { causes: string[] }>, id: string): string[] =>
    findings.get(id)?.causes ?? [];
  const changed = ids.filter((id) => {
    const row = held.get(id);
    return !sameJson(row && stateIn(row), states.get(id));
  });
  const moved = new Set(changed.filter((id) => !sameJson(causesOf(held, id), causesOf(states, id))));
  const rows = changed.flatMap((id) => {
    const state = states.get(id);
    return state ? rowOf(state, (!moved.has(id) && held.get(id)?.incidentId) || id) : [];
  });
  await replaceFindingStates(tx, changed, rows);
  await replaceCauses(
    tx,
    [...moved],
    [...moved].flatMap((findingId) => causesOf(states, findingId).map((cause) => ({ findingId, cause }))),
  );
  await regroupIncidents(
    tx,
    [...moved].flatMap((id) => [...causesOf(held, id), ...causesOf(states, id)]),
  );
  await findingHistory.record(tx, ids, states, now);
}

export function observationOf({ rule, warnings, jobId, ...row }: FindingRow): Observation {
  const details: Observation['details'] = warnings === row.occurrences ? { severity: 'low' } : {};
  return { ...row, rule: rule as RuleId, details, activityId: null, closedAt: null };
}

export type Holding = Condition & { rule: RuleId };

function continued(
  { rule, subject, activityId, at, runKey, ...details }: Holding,
  held: Observation | undefined,
  now: number,
): Observation {
  const renewed = !held || (at === undefined ? held.closedAt !== null : at > held.lastSeen);
  return {
    id: digest(rule, subject),
    rule,
    subject,
    details,
    activityId,
    purpose: null,
    runKey: runKey ?? null,
    occurrences: (held?.occurrences ?? 0) + Number(renewed),
    firstSeen: held?.firstSeen ?? at ?? now,
    lastSeen: renewed ? (at ?? now) : held.lastSeen,
    closedAt: null,
  };
}

/** Opens or continues the conditions that hold, and closes the others among the `earlier` ones. */
export async function noteConditions(
  tx: Transaction,
  earlier: Observation[],
  holding: Holding[],
  now: number,
): Promise<void> {
  const all = byId(earlier.map((one) => (ruleOf(one.rule).onRun ? one : { ...one, closedAt: one.closedAt ?? now })));
  const held = byId(earlier);
  for (const one of holding) {
    const id = digest(one.rule, one.subject);
    all.set(id, continued(one, held.get(id), now));
  }
  await storeFindings(tx, [...all.keys()], [...all.values()], now);
}
