import type { Reader } from '@/db/store';
import { idsOf, pluck, sortedSet } from '@/lib/base/collections';
import type { Change } from '@/lib/evidence/audit-events';
import type { Collection, Revision } from '@/lib/evidence/documents';
import { purposeId } from '@/lib/lineage/identity';
import { aliasChange, listPurposes } from '../../assignment/aliases';
import { activityOfPurpose, loadAliases } from '../../assignment/policy';
import {
  aliasDocuments,
  assignmentDocuments,
  type Destination,
  type MergeDocument,
  ruleDocuments,
} from '../../record/documents';
import type { Activity } from '../activity';

/** The purposes, rules and assignments that bring jobs to an activity. */
export type Leads = Pick<MergeDocument, 'purposes' | 'ruleIds' | 'assignmentIds'>;

async function leadingTo<Body extends Destination>(
  db: Reader,
  documents: Collection<Body>,
  activityId: string,
  ids?: string[],
): Promise<Revision<Body>[]> {
  return (await documents.all(db, { ids })).filter(({ body }) => body.activityId === activityId);
}

export async function leadsOf(db: Reader, { id, name, purposes }: Activity): Promise<Leads> {
  const aliases = await loadAliases(db);
  // The purpose that made the activity leads to it even while no job reports it.
  const known = [...pluck(await listPurposes(db), 'purpose'), ...pluck(purposes, 'purpose'), name];
  return {
    purposes: sortedSet(known)
      .filter((purpose) => activityOfPurpose(purpose, aliases) === id)
      .map((purpose) => ({ purpose, aliased: aliases.has(purpose) })),
    ruleIds: idsOf(await leadingTo(db, ruleDocuments, id)),
    assignmentIds: idsOf(await leadingTo(db, assignmentDocuments, id)),
  };
}

/** Turns those of the leads that end at `from` towards `to`. */
export async function redirect(db: Reader, leads: Leads, from: string, to: string): Promise<Change[]> {
  const aliases = await loadAliases(db);
  const turned = async <Body extends Destination>(documents: Collection<Body>, ids: string[]): Promise<Change[]> =>
    (await leadingTo(db, documents, from, ids)).map(({ id, body }) =>
      documents.change(id, { ...body, activityId: to }),
    );
  const purposes = leads.purposes
    .filter(({ purpose }) => activityOfPurpose(purpose, aliases) === from)
    .map(({ purpose, aliased }) => {
      const means = aliases.get(purpose)?.means ?? null;
      const needless = !aliased && !means && purposeId(purpose) === to;
      return needless ? aliasDocuments.change(to, null) : aliasChange({ purpose, means, activityId: to });
    });
  return [
    ...purposes,
    ...(await turned(ruleDocuments, leads.ruleIds)),
    ...(await turned(assignmentDocuments, leads.assignmentIds)),
  ];
}
