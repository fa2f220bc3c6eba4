import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { authorize, type Principal } from '@/lib/auth/permissions';
import { sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import { recordAct } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import { mayDraft } from '../activities/edit';
import { loadActivity, type OpenActivity, openActivity } from '../activities/load-register';
import { needed, optional, PARAGRAPH } from '../record/fields';
import { mayApprove } from '../record/settings';
import {
  type Assessment,
  assessmentDocuments,
  assessmentSchema,
  BLANK_ASSESSMENT,
  DECISIONS,
  LEVELS,
  OPEN_STEPS,
  openSteps,
  residualRisk,
} from './assessment';
import { coverageIn, impactSchema } from './impact';

const paragraph = optional(PARAGRAPH).schema;
const date = z.iso.date().nullable();
const level = z.enum(LEVELS);
const seen = z
  .string()
  .optional()
  .describe('The digest that you read. If the assessment or the activity has changed since, the answer is 409.');

const newRisk = z.strictObject({
  risk: needed(PARAGRAPH).schema,
  likelihood: level,
  severity: level,
  measures: paragraph,
  residualLikelihood: level.nullable().default(null),
  residualSeverity: level.nullable().default(null),
});

export const assessmentChangeSchema = z
  .strictObject({
    description: paragraph,
    necessity: paragraph,
    proportionality: paragraph,
    risks: z.array(newRisk).max(200).nullable(),
    views: paragraph,
    advice: paragraph.describe('Only the DPO gives it'),
    consultedOn: date,
    answeredOn: date,
    authorityAnswer: paragraph,
    seen,
  })
  .partial();
export const conclusionSchema = z.strictObject({ decision: z.enum(DECISIONS), reason: needed(PARAGRAPH).schema, seen });

export const standingAssessmentSchema = assessmentSchema.extend({
  ...impactSchema.shape,
  residualRisk: level.nullable(),
  openSteps: z.array(z.enum(OPEN_STEPS)),
  digest: z.string(),
});
export type StandingAssessment = z.infer<typeof standingAssessmentSchema>;

async function standingOf(db: Reader, view: OpenActivity, asOf?: number): Promise<StandingAssessment> {
  const assessment = (await assessmentDocuments.get(db, view.activity.id, asOf))?.body ?? BLANK_ASSESSMENT;
  const derived = {
    residualRisk: residualRisk(assessment),
    openSteps: openSteps(assessment),
    digest: digest(assessment, coverageIn(view)),
  };
  return { ...assessment, ...view.activity.impact, ...derived };
}

export async function getAssessment(db: Reader, id: string, asOf?: number): Promise<StandingAssessment> {
  return standingOf(db, await loadActivity(db, id, asOf), asOf);
}

function change(
  store: Store,
  principal: Principal,
  { id, seen, action }: { id: string; seen?: string; action: string },
  revise: (held: Assessment, view: OpenActivity, tx: Reader) => Assessment | Promise<Assessment>,
): Promise<StandingAssessment> {
  return store.transaction(async (tx) => {
    const view = await openActivity(tx, id);
    const standing = await standingOf(tx, view);
    if (view.activity.status === 'retired') throw new HttpError(409, 'refusal.retired');
    if (seen !== undefined && seen !== standing.digest) throw new HttpError(409, 'refusal.assessment-meanwhile');
    const held = assessmentSchema.parse(standing);
    const revised = await revise(held, view, tx);
    if (sameJson(held, revised)) return standing;
    await recordAct(tx, principal, {
      action,
      changes: [assessmentDocuments.change(id, revised)],
      detail: { name: view.activity.name },
    });
    return standingOf(tx, await openActivity(tx, id));
  });
}

/** A change takes back the conclusion, which was about another text. */
export function editAssessment(
  store: Store,
  principal: Principal,
  id: string,
  { seen, advice, risks, ...texts }: z.infer<typeof assessmentChangeSchema>,
): Promise<StandingAssessment> {
  return change(store, principal, { id, seen, action: 'assessment.edit' }, (held, { activity }) => {
    if (!mayDraft(principal, activity)) throw new HttpError(403, 'refusal.not-owner');
    const revised = { ...held, ...texts, risks: risks === undefined ? held.risks : (risks ?? []) };
    if ((['consultedOn', 'answeredOn', 'authorityAnswer'] as const).some((part) => revised[part] !== held[part]))
      authorize(principal, 'register:manage');
    if (advice !== undefined && advice !== (held.advice?.text ?? null)) {
      authorize(principal, 'register:manage');
      revised.advice = advice ? { text: advice, by: principal.name, at: isoTime(Date.now()) } : null;
    }
    return sameJson(held, revised) ? held : { ...revised, conclusion: null };
  });
}

export function concludeAssessment(
  store: Store,
  principal: Principal,
  id: string,
  { seen, decision, reason }: z.infer<typeof conclusionSchema>,
  t: Translator,
): Promise<StandingAssessment> {
  return change(store, principal, { id, seen, action: 'assessment.conclude' }, async (held, view, tx) => {
    if (!(await mayApprove(tx, principal))) throw new HttpError(403, 'refusal.management-approves');
    // Whoever gives the processing up need not ask the authority.
    const open = openSteps(held).filter((step) => decision === 'proceed' || step !== 'consultation');
    if (open.length > 0)
      throw new HttpError(409, 'refusal.assessment-open', {
        steps: t.list(open.map((step) => t(`assessment.step.${step}`))),
      });
    return {
      ...held,
      conclusion: { decision, reason, covers: coverageIn(view), by: principal.name, at: isoTime(Date.now()) },
    };
  });
}
