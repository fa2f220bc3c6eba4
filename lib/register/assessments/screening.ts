import { pluck, sameJson } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import type { Message } from '@/lib/language/translate';
import type { Catalogue } from '../catalogues/catalogue';
import { unaccented } from '../catalogues/term-key';
import type { Evidence } from '../evidence/evidence';
import type { ActivityRecord } from '../record/record';
import { CRIMINAL } from '../record/vocabularies';

type Screened = Pick<ActivityRecord, 'screening' | 'screeningResult' | 'screeningReason'>;

const SHORTEST_REASON = 20;

/** A case of Art. 35(3) or (4), or two of the nine criteria of WP248. */
const isMandatory = ({ screening }: Screened): boolean =>
  (screening?.length ?? 0) > 1 || (screening ?? []).some(({ criterion }) => criterion.startsWith('art35-'));

/** One criterion can suffice, if a person says so. Null until somebody has screened. */
export function needsAssessment(record: Screened): boolean | null {
  return isMandatory(record) || record.screeningResult === 'needed' || (record.screening && false);
}

export function screeningResult(record: Screened): Message {
  if (needsAssessment(record)) return { key: 'screening.needed' };
  return { key: record.screening?.length && !record.screeningResult ? 'screening.undecided' : 'screening.notNeeded' };
}

export function checkScreening(record: Screened): void {
  if (record.screeningResult !== 'not-needed') return;
  if (isMandatory(record)) throw new HttpError(400, 'refusal.screening-mandatory');
  if ((record.screeningReason?.length ?? 0) < SHORTEST_REASON) throw new HttpError(400, 'refusal.screening-reason');
}

export const HINTS = ['scoring', 'monitoring', 'sensitive', 'combining', 'vulnerable', 'listed'] as const;
export type Hint = (typeof HINTS)[number];

const SCORING = /scor(e|ing)|profiling|profilbildung|bonitae?t|creditworth|credit (check|rating)/;
const MONITORING = /surveillance|cctv|ue?berwachung|tracking|ortung|\bgps\b|(employee|staff|behaviou?r) monitoring/;
/** What the German authorities' list under Art. 35(4) is about. */
const LISTED =
  /fraud|betrug|biometri|geneti|auskunftei|inkasso|loyalty|kundenkarte|bonusprogramm|telemedi|data.loss|bewertungsportal|chatbot/;

/** Why somebody should screen the activity. These are reasons to ask, and never an answer. */
export function hintsIn(record: ActivityRecord, { uses }: Evidence, { loose }: Catalogue): Hint[] {
  if (record.role === 'processor') return [];
  const words = unaccented(
    [record.name, ...pluck(record.purposes ?? [], 'purpose'), ...pluck(record.data ?? [], 'category')].join(' '),
  );
  const data = (record.data ?? []).map(({ category }) => loose.find('data', category));
  const has = (id: string): boolean => data.some((entry) => entry?.id === id);
  const written = new Set(uses.flatMap(({ side, dataset }) => (side === 'output' ? dataset.id : [])));
  const sources = uses.filter(({ personal, dataset }) => personal && !written.has(dataset.id));
  const holds: Record<Hint, unknown> = {
    scoring: has('score') || SCORING.test(words),
    monitoring: has('location') || MONITORING.test(words),
    sensitive:
      record.specialCategories?.length ||
      record.criminalData?.length ||
      has(CRIMINAL) ||
      data.some((entry) => entry?.special),
    combining: new Set(sources.map(({ dataset }) => dataset.names[0]?.namespace)).size > 1,
    vulnerable: record.subjects?.some(({ subject }) => loose.resolve('subject', subject) === 'child'),
    listed: LISTED.test(words),
  };
  return HINTS.filter((hint) => holds[hint]);
}

/** Whether a screening, or the reason for its "no", is still owed. */
export function isScreeningDue(record: ActivityRecord, hints: Hint[]): boolean {
  const isAsked = record.role === 'controller' && (hints.length > 0 || Boolean(record.screening?.length));
  const isAnswered = needsAssessment(record) || (record.screeningResult === 'not-needed' && record.screeningReason);
  return isAsked && !isAnswered;
}

/** The reasons for a screening that a draft brings, while it still gives the approved version's "no". */
export function unscreenedHints(
  draft: ActivityRecord,
  approved: ActivityRecord,
  evidence: Evidence,
  catalogue: Catalogue,
): Hint[] {
  const answerOf = ({ screening, screeningResult, screeningReason }: Screened): unknown => [
    screening,
    screeningResult,
    screeningReason,
  ];
  if (needsAssessment(draft) !== false || !sameJson(answerOf(draft), answerOf(approved))) return [];
  const known = hintsIn(approved, evidence, catalogue);
  return hintsIn(draft, evidence, catalogue).filter((hint) => !known.includes(hint));
}

/** Anything but a plain "none" counts. */
export const decidesByMachine = ({ automatedDecisions: said }: Pick<ActivityRecord, 'automatedDecisions'>): boolean =>
  said !== null && !/^(no|none|nein|keine)\b|finde[nt] nicht statt|there (is|are) no/i.test(said);
