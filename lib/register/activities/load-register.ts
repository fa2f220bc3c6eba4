import { selectActivityDetails } from '@/db/queries/activities';
import { selectUsers } from '@/db/queries/auth';
import type { Reader } from '@/db/store';
import { byId, indexBy, pluck, sortBy, sortedSet } from '@/lib/base/collections';
import { found } from '@/lib/base/http-error';
import { isoDate } from '@/lib/base/time';
import { predatesHistory } from '@/lib/evidence/history';
import { followNames } from '@/lib/lineage/naming/former-ids';
import { assessmentDocuments } from '../assessments/assessment';
import { loadAssignmentIndex } from '../assignment/assignment-index';
import { type Context, loadContext } from '../catalogues/context';
import { type Evidence, evidenceHistory, gatherEvidence, NO_EVIDENCE } from '../evidence/evidence';
import { type ActivityDocument, activityDocuments, versionDocuments } from '../record/documents';
import { type ActivityView, assembleActivityView } from './activity-view';

export interface Register {
  activityViews: ActivityView[];
  context: Context;
}

export interface Part {
  ids?: string[];
  asOf?: number;
}

export function versionId(activityId: string, version: number): string {
  return `${activityId}/${version}`;
}

/** Orders names as a reader would, whatever their case, accents and numbers. */
export function sortKeyOf(name: string): string {
  const plain = name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return plain
    .replace(/\d+/g, (number) => number.padStart(12, '0'))
    .slice(0, 200)
    .toWellFormed();
}

export const inRegisterOrder = (views: ActivityView[]): ActivityView[] =>
  sortBy(views, ({ activity }) => sortKeyOf(activity.name));

function takenInBy(stored: { body: ActivityDocument } | undefined): string[] {
  return stored?.body.merges.flatMap(({ inForce }) => inForce.map(({ id, version }) => versionId(id, version))) ?? [];
}

/** Lays the evidence beside what people have stated. `date` decides what is overdue. */
export async function withDocuments(
  db: Reader,
  evidence: Map<string, Evidence>,
  context: Context,
  { ids, asOf }: Part,
  date: string = isoDate(asOf ?? Date.now()),
): Promise<Register> {
  const stored = byId(await activityDocuments.all(db, { ids, asOf }));
  const recent = [...stored.values()].flatMap(({ id, body }) => [
    versionId(id, body.version - 1),
    versionId(id, body.version),
  ]);
  const versions = sortBy(await versionDocuments.all(db, { ids: recent, asOf }), ({ body }) => body.version);
  const approved = indexBy(versions, ({ body }) => body.activityId);
  const alsoInForce = byId(await versionDocuments.all(db, { ids: [...stored.values()].flatMap(takenInBy), asOf }));
  const assessments = byId(await assessmentDocuments.all(db, { ids, asOf }));
  const assessed = [...pluck(pluck(assessments.values(), 'body'), 'conclusion'), ...context.attachments];
  const renamed = await followNames(db, pluck(pluck(assessed, 'covers'), 'sourceIds').flat(), String);
  const formerIds = (datasetId: string): string[] => pluck(renamed.get(datasetId) ?? [], 'item');
  const names = new Map((await selectUsers(db)).map((user) => [user.id, user.name]));
  const activityViews = sortedSet([...stored.keys(), ...evidence.keys()])
    .filter((id) => !stored.get(id)?.body.mergedInto)
    .map((id) => {
      const parts = {
        id,
        stored: stored.get(id),
        approved: approved.get(id),
        assessment: assessments.get(id)?.body,
        formerIds,
        names,
        date,
      };
      const others = takenInBy(stored.get(id)).flatMap((one) => alsoInForce.get(one)?.body ?? []);
      return assembleActivityView(
        { ...parts, alsoInForce: others, evidence: evidence.get(id) ?? NO_EVIDENCE },
        context,
      );
    });
  return { context, activityViews: inRegisterOrder(activityViews) };
}

/** From the lineage itself, for whoever writes and must see what their own transaction has done. */
export async function assembleRegister(db: Reader, part: Part = {}): Promise<Register> {
  const { ids, asOf } = part;
  const context = await loadContext(db, asOf);
  const assignmentIndex = await loadAssignmentIndex(db, asOf === undefined ? { activityIds: ids } : { asOf });
  return withDocuments(db, await gatherEvidence(db, assignmentIndex, context.catalogue, part), context, part);
}

/** By activity, as the projector last stored it. */
export async function storedEvidence(db: Reader, ids?: string[]): Promise<Map<string, Evidence>> {
  const rows = await selectActivityDetails(db, 'evidence', ids);
  return new Map(rows.map(({ id, body }) => [id, body]));
}

/** The register as it stands, or as it was known at `asOf`. */
export async function loadRegister(db: Reader, part: Part = {}): Promise<Register> {
  const { ids, asOf } = part;
  if (asOf !== undefined && (await predatesHistory(db, asOf))) return assembleRegister(db, part);
  const evidence = await (asOf === undefined ? storedEvidence(db, ids) : evidenceHistory.at(db, asOf, ids));
  return withDocuments(db, evidence, await loadContext(db, asOf), part);
}

export type OpenActivity = ActivityView & { context: Context };

const only = ({ activityViews, context }: Register): OpenActivity => ({
  ...found(activityViews[0], 'notFound.activity'),
  context,
});

export async function loadActivity(db: Reader, id: string, asOf?: number): Promise<OpenActivity> {
  return only(await loadRegister(db, { ids: [id], asOf }));
}

/** For a writer. */
export async function openActivity(db: Reader, id: string): Promise<OpenActivity> {
  return only(await assembleRegister(db, { ids: [id] }));
}
