import { isPresent } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { fullName } from '@/lib/openlineage/naming';
import type { Knowledge, Proof } from './knowledge';
import type { Case, CaseHead } from './read';

export const titleOf = ({ kind, number }: Pick<CaseHead, 'kind' | 'number'>, t: Translator): string =>
  `${t(`case.kind.${kind}`)} ${number}`;

export const momentInWords = (moment: string | null, t: Translator): string | null =>
  moment && (moment.length === 10 ? t.date(moment) : t.time(moment));

/** A breach counts hours, and a request days. */
export const timeIn = ({ kind }: Pick<CaseHead, 'kind'>, time: string, t: Translator): string =>
  kind === 'breach' ? t.time(time) : t.date(time);

export function proofInWords(proof: Proof | null, t: Translator): string {
  if (!proof) return '';
  if ('by' in proof) return [`${proof.by}, ${t.time(proof.at)}`, proof.note].filter(isPresent).join(': ');
  return `${fullName(proof.job)}. ${t('proof.run', { time: t.time(proof.at), runId: proof.runId, eventId: proof.eventId })}`;
}

export const activitiesInWords = ({ activities }: Pick<Case, 'activities'>, t: Translator): string[] =>
  activities.map(({ name, status }) => (status === 'retired' ? `${name} (${t('status.retired')})` : name));

export function flowInWords({ from, to, observed }: Knowledge['flows'][number], t: Translator): string {
  return `${fullName(from)} → ${fullName(to)}${observed ? '' : ` (${t('source.declared')})`}`;
}

export const BREACH_PARTS = {
  extent: ['from', 'to', 'people', 'records', 'consequences', 'measures'],
  decision: [
    'risk',
    'authorityDecision',
    'peopleDecision',
    'decisionReason',
    'notifiedAt',
    'delayReason',
    'peopleToldAt',
  ],
} as const;
export type BreachField = (typeof BREACH_PARTS)[keyof typeof BREACH_PARTS][number];

export function breachValue(file: CaseHead, field: BreachField, t: Translator): string | null {
  const { risk, authorityDecision, peopleDecision } = file;
  const value = file[field];
  if (value === null) return null;
  if (typeof value === 'number') return t.number(value);
  if (field === 'risk') return risk && t(`case.risk.${risk}`);
  if (field === 'authorityDecision') return authorityDecision && t(`case.decision.${authorityDecision}`);
  if (field === 'peopleDecision') return peopleDecision && t(`case.decision.${peopleDecision}`);
  return /^(from|to|\w+At)$/.test(field) ? momentInWords(value, t) : value;
}

/** What the proof of an erasure cannot vouch for. */
export function blindSpots({ otherSources }: Pick<Case, 'otherSources'>, t: Translator): string[] {
  const names = otherSources.filter(({ name }) => name).map(fullName);
  return [
    t('case.blind.unreported'),
    t('case.blind.versions'),
    t('case.blind.reported'),
    ...(names.length > 0 ? [t('case.blind.sources', { names: names.join(', ') })] : []),
  ];
}
