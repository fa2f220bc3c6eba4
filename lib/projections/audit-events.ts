import { selectActivityNames } from '@/db/queries/activities';
import { markDirty, selectAllIds, WHOLE } from '@/db/queries/dirty';
import { selectDocuments, selectRevisions } from '@/db/queries/documents';
import { selectFindingStates } from '@/db/queries/finding-states';
import { selectEntries } from '@/db/queries/log';
import { selectFormerIds } from '@/db/queries/spellings';
import type { Transaction } from '@/db/store';
import { groupBy, idsOf, sortedSet } from '@/lib/base/collections';
import type { Change } from '@/lib/evidence/audit-events';
import { parseAuditEvent } from '@/lib/evidence/verify-entries';
import { compatibilityDocuments } from '@/lib/findings/decisions/compatibility';
import { decisionDocuments, taskDocuments } from '@/lib/findings/decisions/decisions';
import { tuningDocuments } from '@/lib/findings/decisions/tuning';
import { columnTagDocuments } from '@/lib/lineage/column-tags';
import { publicationDocuments } from '@/lib/lineage/graph/published';
import { tagMappingDocuments } from '@/lib/lineage/naming/rules';
import { assessmentDocuments } from '@/lib/register/assessments/assessment';
import { attachmentDocuments } from '@/lib/register/attachments/attachment';
import { activitiesNaming } from '@/lib/register/catalogues/bearing';
import { confirmationDocuments, deletionClassDocuments } from '@/lib/register/deletion/classes';
import { noticeDocuments } from '@/lib/register/notices/published';
import * as register from '@/lib/register/record/documents';
import type { Step } from './step';

type Marker = (tx: Transaction, changes: Change[]) => Promise<void>;

async function withSuccessors(tx: Transaction, ids: string[]): Promise<string[]> {
  return [...ids, ...(await selectFormerIds(tx, ids)).map(({ currentId }) => currentId)];
}

const everything: Marker = (tx) => markDirty(tx, 'everything', WHOLE);
const datasetRules: Marker = (tx) => markDirty(tx, 'dataset-rules', WHOLE);
const allActivities: Marker = async (tx) => markDirty(tx, 'activity', await selectAllIds(tx, 'activity'));
/** The id of each of these documents begins with its activity's. */
const ownActivity: Marker = (tx, changes) =>
  markDirty(
    tx,
    'activity',
    changes.map(({ id }) => id.replace(/\/.*/, '')),
  );
const ownFinding: Marker = async (tx, changes) => markDirty(tx, 'finding', await withSuccessors(tx, idsOf(changes)));

const ownDataset: Marker = async (tx, changes) => {
  const bodies = [];
  // A removal does not say what it was about.
  for (const { kind, id, body } of changes) bodies.push(body ?? (await selectRevisions(tx, kind, id))[0]?.body);
  await markDirty(
    tx,
    'dataset',
    await withSuccessors(
      tx,
      bodies.map((body) => (body as { datasetId: string }).datasetId),
    ),
  );
};

const usersOfEntries: Marker = async (tx, changes) => {
  const ids = await activitiesNaming(tx, sortedSet(idsOf(changes)));
  await (ids ? markDirty(tx, 'activity', ids) : everything(tx, changes));
};

/** What each kind of document bears on. Assignments and joins mark the jobs and datasets that they move themselves. */
const MARKERS: Record<string, Marker> = {
  [register.activityDocuments.kind]: ownActivity,
  [register.versionDocuments.kind]: ownActivity,
  [compatibilityDocuments.kind]: ownActivity,
  [assessmentDocuments.kind]: ownActivity,
  [attachmentDocuments.kind]: allActivities,
  [noticeDocuments.kind]: allActivities,
  [register.entityDocuments.kind]: allActivities,
  [register.adequacyDocuments.kind]: allActivities,
  [register.classificationDocuments.kind]: ownDataset,
  [columnTagDocuments.kind]: ownDataset,
  [decisionDocuments.kind]: ownFinding,
  [taskDocuments.kind]: ownFinding,
  [publicationDocuments.kind]: datasetRules,
  [deletionClassDocuments.kind]: datasetRules,
  [confirmationDocuments.kind]: datasetRules,
  [register.catalogueDocuments.kind]: usersOfEntries,
  [register.aliasDocuments.kind]: everything,
  [tagMappingDocuments.kind]: everything,
  [tuningDocuments.kind]: everything,
};

export const markForAuditEvents: Step = async (tx, positions) => {
  const acts = (await selectEntries(tx, positions.map(Number))).flatMap(({ bytes }) =>
    bytes ? parseAuditEvent(bytes) : [],
  );
  for (const [kind, changes] of groupBy(
    acts.flatMap((act) => act.changes),
    (change) => change.kind,
  ))
    await MARKERS[kind]?.(tx, changes);
  const renamed = new Set(acts.flatMap(({ action, detail }) => (action === 'user.change' ? detail?.id : [])));
  const owned = renamed.size > 0 ? (await selectActivityNames(tx)).filter(({ ownerId }) => renamed.has(ownerId)) : [];
  await markDirty(tx, 'activity', idsOf(owned));
};

export const markEverything: Step = async (tx) => {
  for (const kind of ['dataset', 'job', 'activity'] as const) await markDirty(tx, kind, await selectAllIds(tx, kind));
  await markDirty(
    tx,
    'activity',
    (await selectDocuments(tx, register.activityDocuments.kind, {})).map(({ id }) => id),
  );
  await markDirty(tx, 'dataset-rules', WHOLE);
};

/** Reviews fall due, adequacy decisions end and accepted risks come back with the date. */
export const markDay: Step = async (tx) => {
  await allActivities(tx, []);
  await markDirty(
    tx,
    'finding',
    (await selectFindingStates(tx, 'status', ['accepted'])).map(({ id }) => id),
  );
};
