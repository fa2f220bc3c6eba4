import { selectFindingStates } from '@/db/queries/finding-states';
import { countOccurrences } from '@/db/queries/findings';
import type { Reader } from '@/db/store';
import { listUsers } from '@/lib/auth/users';
import { byId, idsOf, sortBy } from '@/lib/base/collections';
import { predatesHistory } from '@/lib/evidence/history';
import type { Translator } from '@/lib/language/translate';
import type { Finding } from '../finding';
import { assess } from './assess';
import { incidentFinder } from './incidents';
import { describeFinding, type FindingState, findingHistory, sortKeyOf, stateIn } from './state';

export async function statesAt(db: Reader, asOf: number): Promise<FindingState[]> {
  if (!(await predatesHistory(db, asOf))) return [...(await findingHistory.at(db, asOf)).values()];
  const begun = (await selectFindingStates(db)).map(stateIn).filter(({ firstSeen }) => firstSeen <= asOf);
  const then = byId(await countOccurrences(db, idsOf(begun), asOf));
  return assess(
    db,
    begun.map((one) => ({ ...one, ...then.get(one.id) })),
    asOf,
    asOf,
  );
}

/** Every finding as it was known at a moment. */
export async function findingsAt(db: Reader, asOf: number, t: Translator): Promise<Finding[]> {
  const states = (await statesAt(db, asOf)).filter(({ status }) => status !== '');
  const incidentOf = incidentFinder(
    states.flatMap(({ id, causes }) => causes.map((cause) => ({ findingId: id, cause }))),
  );
  const users = byId(await listUsers(db));
  return sortBy(states, sortKeyOf).map((state) => describeFinding(state, incidentOf(state.id), users, t));
}
