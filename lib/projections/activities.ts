import {
  type ActivityRow,
  replaceActivityDatasets,
  replaceActivityDetails,
  replaceActivityOutlines,
  replaceActivityRows,
  selectActivitiesUsing,
  selectActivityRows,
} from '@/db/queries/activities';
import { selectAssignmentsIn } from '@/db/queries/assignments';
import { markDirty, WHOLE } from '@/db/queries/dirty';
import { selectFindingStates } from '@/db/queries/finding-states';
import { replaceTerms } from '@/db/queries/terms';
import { byId, idsOf, sameJson } from '@/lib/base/collections';
import { isoDate } from '@/lib/base/time';
import { translators } from '@/lib/language/translate';
import { storedEvidence, withDocuments } from '@/lib/register/activities/load-register';
import { outlineOf } from '@/lib/register/activities/outline';
import { activityRowOf, searchTextOf } from '@/lib/register/activities/row';
import { termsOfActivity } from '@/lib/register/answers/terms';
import { loadAssignmentIndex } from '@/lib/register/assignment/assignment-index';
import { loadContext } from '@/lib/register/catalogues/context';
import { type Evidence, evidenceHistory, gatherEvidence } from '@/lib/register/evidence/evidence';
import type { Step } from './step';

const outputsOf = (evidence: Evidence | undefined): string[] =>
  evidence?.uses.flatMap(({ side, dataset }) => (side === 'output' ? dataset.id : [])) ?? [];
const isActive = (row: ActivityRow | undefined): boolean => row !== undefined && row.status !== 'retired';

export const projectActivities: Step = async (tx, ids, now) => {
  const held = byId(await selectActivityRows(tx, ids));
  const earlier = await storedEvidence(tx, ids);
  const context = await loadContext(tx);
  const { catalogue } = context;
  const gathered = await gatherEvidence(tx, await loadAssignmentIndex(tx, { activityIds: ids }), catalogue, { ids });
  const { activityViews } = await withDocuments(tx, gathered, context, { ids }, isoDate(now));
  const rows = byId(activityViews.map((activityView) => activityRowOf(activityView, catalogue, now)));
  const evidence = new Map(activityViews.map((activityView) => [activityView.activity.id, activityView.evidence]));
  await replaceActivityRows(tx, ids, rows.values());
  await replaceActivityDetails(
    tx,
    ids,
    activityViews.map((activityView) => ({
      id: activityView.activity.id,
      textEn: searchTextOf(activityView, catalogue, translators.en),
      textDe: searchTextOf(activityView, catalogue, translators.de),
      activity: activityView.activity,
      evidence: activityView.evidence,
    })),
  );
  const active = activityViews.filter(({ activity }) => activity.status !== 'retired');
  await replaceActivityOutlines(
    tx,
    ids,
    active.map((view) => ({ id: view.activity.id, outline: outlineOf(view, catalogue) })),
  );
  await replaceTerms(
    tx,
    ids,
    activityViews.flatMap((view) => termsOfActivity(view, catalogue)),
  );
  const moved = ids.filter((id) => !sameJson(earlier.get(id)?.uses, evidence.get(id)?.uses));
  await replaceActivityDatasets(
    tx,
    moved,
    moved.flatMap((activityId) =>
      (evidence.get(activityId)?.uses ?? []).map(({ dataset, side }) => ({ activityId, datasetId: dataset.id, side })),
    ),
  );
  await evidenceHistory.record(tx, ids, evidence, now);

  const differing = (part: (row: ActivityRow | undefined) => unknown): string[] =>
    ids.filter((id) => !sameJson(part(held.get(id)), part(rows.get(id))));
  // The rules of whoever reads its outputs ask who wrote them, and why.
  const writers = [...moved, ...differing((row) => [row?.name, row?.purposes, isActive(row)])];
  const readers = await selectActivitiesUsing(
    tx,
    writers.flatMap((id) => [...outputsOf(earlier.get(id)), ...outputsOf(evidence.get(id))]),
  );
  await markDirty(tx, 'activity-rules', [...ids, ...readers.map(({ activityId }) => activityId)]);
  if (writers.length > 0) await markDirty(tx, 'dataset-rules', WHOLE);
  await markDirty(
    tx,
    'job-rules',
    (await selectAssignmentsIn(tx, differing(isActive))).map(({ jobId }) => jobId),
  );
  await markDirty(
    tx,
    'job-rules',
    [...earlier.values(), ...evidence.values()].flatMap((one) => one.sinceRetirement ?? []),
  );
  const reweighed = await selectFindingStates(
    tx,
    'activityId',
    differing((row) => isActive(row) && row?.sensitive),
  );
  await markDirty(tx, 'finding', idsOf(reweighed));
};
