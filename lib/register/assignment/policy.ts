import type { AssignmentRow } from '@/db/queries/assignments';
import { selectFormerDocumentIds } from '@/db/queries/documents';
import type { Reader } from '@/db/store';
import { indexBy, pluck, sortBy } from '@/lib/base/collections';
import { onceWhileSettled, type Revision } from '@/lib/evidence/documents';
import { purposeId } from '@/lib/lineage/identity';
import { followNames, standingWord } from '@/lib/lineage/naming/former-ids';
import {
  aliasDocuments,
  assignmentDocuments,
  type Destination,
  type PatternRule,
  type PurposeAlias,
  ruleDocuments,
} from '../record/documents';

export type Aliases = Map<string, PurposeAlias>;

/** The DPO's decisions about which job belongs where. */
export interface Policy {
  assignments: Map<string, Revision<Destination>>;
  rules: Revision<PatternRule>[];
  aliases: Aliases;
}

export const loadAliases = onceWhileSettled(
  async (db, asOf): Promise<Aliases> =>
    indexBy(pluck(await aliasDocuments.all(db, { asOf }), 'body'), (alias) => alias.purpose),
);

export const loadRules = onceWhileSettled(
  async (db, asOf): Promise<Revision<PatternRule>[]> =>
    sortBy(await ruleDocuments.all(db, { asOf }), (rule) => rule.body.createdAt),
);

/** The ids of the assignments that may bear on these jobs. */
export async function assignmentIdsOf(db: Reader, jobIds: string[]): Promise<string[]> {
  return [...jobIds, ...(await selectFormerDocumentIds(db, assignmentDocuments.kind, jobIds))];
}

/** By job, under whichever name it was assigned. One day that was ruled out yields to another that was given an activity. */
async function loadAssignments(db: Reader, jobIds?: Iterable<string>, asOf?: number): Promise<Policy['assignments']> {
  const ids = jobIds && (await assignmentIdsOf(db, [...jobIds]));
  const followed = await followNames(db, await assignmentDocuments.all(db, { ids, asOf }), ({ id }) => id);
  return new Map(
    [...followed].flatMap(([jobId, all]) => {
      const firm = all.filter(({ former, item }) => !former || item.body.activityId !== null);
      const decision = standingWord(firm.length > 0 ? firm : all.filter(({ partial }) => !partial));
      return decision ? [[jobId, decision] as const] : [];
    }),
  );
}

export async function loadPolicy(
  db: Reader,
  { jobIds, asOf }: { jobIds?: Iterable<string>; asOf?: number } = {},
): Promise<Policy> {
  return {
    assignments: await loadAssignments(db, jobIds, asOf),
    rules: await loadRules(db, asOf),
    aliases: await loadAliases(db, asOf),
  };
}

export function activityOfPurpose(purpose: string, aliases: Aliases): string {
  return aliases.get(purpose)?.activityId ?? purposeId(purpose);
}

/** A run stays with the purpose that it reported, even after its job has moved on. Only a person overrides that. */
export function activityOfRun(
  purpose: string | null,
  assignment: AssignmentRow | undefined,
  aliases: Aliases,
): string | null {
  return purpose === null || assignment?.via === 'person'
    ? (assignment?.activityId ?? null)
    : activityOfPurpose(purpose, aliases);
}
