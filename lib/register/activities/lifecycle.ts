import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { authorize, type Permission, type Principal } from '@/lib/auth/permissions';
import { idsOf } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import type { AuditEvent, Change } from '@/lib/evidence/audit-events';
import { storable } from '@/lib/openlineage/text';
import {
  type ActivityDocument,
  type ActivityStatus,
  activityDocuments,
  adviceSchema,
  versionDocuments,
} from '../record/documents';
import { loadSettings, mayApprove } from '../record/settings';
import { termsUsedBy } from '../record/terms';
import type { Activity } from './activity';
import { changeActivity, mayDraft, readStateSchema } from './edit';
import type { OpenActivity } from './load-register';
import { versionId } from './load-register';
import { abandonMerges, completeMerges } from './merging/settle';
import { backToApproved } from './revise';

export const STEPS = ['submit', 'approve', 'return', 'redraft', 'discard', 'retire'] as const;
export type Step = (typeof STEPS)[number];

export const stepSchema = readStateSchema.extend({ reason: z.string().trim().min(1).max(5000).optional() });

/** Where each step starts from, who may take it, and whether it needs a reason. */
export const STEP_RULES: Record<Step, { from: ActivityStatus[]; needs: Permission; reasoned?: true }> = {
  submit: { from: ['draft'], needs: 'register:draft' },
  approve: { from: ['draft', 'submitted'], needs: 'register:approve' },
  return: { from: ['submitted'], needs: 'register:approve', reasoned: true },
  redraft: { from: ['approved', 'retired'], needs: 'register:manage' },
  discard: { from: ['draft', 'submitted'], needs: 'register:draft' },
  retire: { from: ['draft', 'submitted', 'approved'], needs: 'register:manage', reasoned: true },
};

/** Art. 30(1)(f) and (g) are asked for "where possible", and Art. 30 does not name the special categories. */
const NOT_BLOCKING: Activity['missing'] = ['specialCategories', 'retention', 'measures'];

export function blocksApproval({ missing }: Pick<Activity, 'missing'>): Activity['missing'] {
  return missing.filter((item) => !NOT_BLOCKING.includes(item));
}

async function frozenVersion(
  db: Reader,
  principal: Principal,
  { activity, document, entity, context }: OpenActivity,
): Promise<Change> {
  if (!(await mayApprove(db, principal))) throw new HttpError(403, 'refusal.management-approves');
  const open = blocksApproval(activity);
  if (open.length > 0) throw new HttpError(409, 'refusal.incomplete', { missing: open.join(', ') });
  const { record, setAside, version, submittedBy } = document;
  if ((await loadSettings(db)).twoPeople && (submittedBy?.id ?? principal.id) === principal.id)
    throw new HttpError(409, 'refusal.two-people');
  const terms = termsUsedBy(record, context.catalogue);
  const { id: activityId, origins, ownerName } = activity;
  const advice = activity.advice?.current ? adviceSchema.parse(activity.advice) : null;
  const frozen = { advice, activityId, version, record, origins, setAside, submittedBy, ownerName, entity, terms };
  return versionDocuments.change(versionId(activity.id, version), frozen);
}

function after(
  step: Step,
  { document, approved, evidence }: OpenActivity,
  { id, name }: Principal,
): Partial<ActivityDocument> {
  switch (step) {
    case 'submit':
      return { status: 'submitted', submittedBy: { id, name } };
    case 'approve':
      return { status: 'approved', advice: null, confirmed: null };
    case 'retire':
      return { status: 'retired', retiredWith: idsOf(evidence.jobs) };
    case 'return':
    case 'redraft':
      return { status: 'draft', submittedBy: null, version: (approved?.body.version ?? 0) + 1 };
    case 'discard':
      if (!approved) throw new HttpError(409, 'refusal.never-approved');
      return backToApproved(document, approved.body);
  }
}

/** The steps that end a draft, and with it the time in which its merges can be undone. */
export const ENDING: Step[] = ['approve', 'discard', 'retire'];

async function consequences(db: Reader, principal: Principal, step: Step, view: OpenActivity): Promise<Change[]> {
  const { id, name, merges } = view.activity;
  if (step === 'approve')
    return [await frozenVersion(db, principal, view), ...(await completeMerges(db, merges, name))];
  if (!ENDING.includes(step) || merges.length === 0) return [];
  // An owner must not undo the DPO's merge.
  authorize(principal, 'register:manage');
  return abandonMerges(db, id, merges);
}

export function takeStep(
  store: Store,
  principal: Principal,
  id: string,
  step: Step,
  { reason, ...read }: z.infer<typeof stepSchema>,
): Promise<Activity> {
  const rules = STEP_RULES[step];
  authorize(principal, rules.needs);
  const decide = async (activityView: OpenActivity, tx: Reader): Promise<AuditEvent> => {
    const { status } = activityView.document;
    if (!rules.from.includes(status)) throw new HttpError(409, 'refusal.step', { step, status });
    if (rules.reasoned && !reason) throw new HttpError(400, 'refusal.missing', { field: 'reason' });
    const document = { ...activityView.document, ...after(step, activityView, principal), remark: reason ?? null };
    const own = activityDocuments.change(id, ENDING.includes(step) ? { ...document, merges: [] } : document);
    return { action: `activity.${step}`, changes: [own, ...(await consequences(tx, principal, step, activityView))] };
  };
  return changeActivity(
    store,
    principal,
    { id, ...read },
    decide,
    rules.needs === 'register:draft' ? mayDraft : () => true,
  );
}

export const newAdviceSchema = readStateSchema.extend({ text: z.string().trim().min(1).max(10_000) });

/** The DPO's advice on a draft. It goes into the version if the draft is approved as it stands. */
export function advise(
  store: Store,
  principal: Principal,
  id: string,
  { text, ...read }: z.infer<typeof newAdviceSchema>,
): Promise<Activity> {
  return changeActivity(store, principal, { id, ...read }, ({ activity: { status, digest }, document }) => {
    if (!STEP_RULES.approve.from.includes(status)) throw new HttpError(409, 'refusal.step', { step: 'advise', status });
    const advice = { text: storable(text), by: principal.name, at: isoTime(Date.now()), digest };
    return { action: 'activity.advise', changes: [activityDocuments.change(id, { ...document, advice })] };
  });
}
