import type { Translator } from '@/lib/language/translate';
import { fullName } from '@/lib/openlineage/naming';
import { latestEdition } from '../activities/edition';
import type { OpenActivity } from '../activities/load-register';
import { withProposals } from '../evidence/differences';
import { type FlowEnd, flowOf } from '../evidence/flow';
import { formOf, lineText } from '../record/form';
import { termsUsedBy } from '../record/terms';
import type { Wording } from '../record/wording';
import { type Level, levelOf, type Risk } from './assessment';

const NAMED = 12;
const DESCRIBING = ['description', 'department', 'source', 'automatedDecisions', 'screeningReason'];

/** Art. 35(7)(a), from the record and from all that the evidence adds to it. */
export function describeProcessing(view: OpenActivity, wording: Wording): { label: string; lines: string[] }[] {
  const { t } = wording;
  const { catalogue } = view.context;
  const { record, origins } = withProposals(view.document, view.activity.differences);
  const content = {
    ...latestEdition(view, catalogue),
    record,
    origins,
    entity: view.entity,
    terms: termsUsedBy(record, catalogue),
  };
  const { head, body } = formOf(content, t);
  const rows = [...head.filter(({ field }) => DESCRIBING.includes(field)), ...body].filter(
    ({ required, lines }) => required || lines.length > 0,
  );
  const ends = (all: FlowEnd[]): string[] =>
    all.flatMap(({ system, datasets }) => [
      ...datasets.slice(0, NAMED).map((dataset) => `${system}: ${fullName(dataset)}`),
      ...(datasets.length > NAMED ? [`${system}: +${datasets.length - NAMED}`] : []),
    ]);
  const { reads, writes } = flowOf(view.evidence.uses, catalogue, wording);
  return [
    ...rows.map(({ label, lines }) => ({
      label,
      lines: lines.length > 0 ? lines.map(lineText) : [t('form.unanswered')],
    })),
    { label: t('assessment.reads'), lines: ends(reads) },
    { label: t('assessment.writes'), lines: ends(writes) },
  ].filter(({ lines }) => lines.length > 0);
}

/** A risk's level before and after its measures, each with what it rests on. */
export function ratingsOf(risk: Risk, t: Translator): [before: string, after: string] {
  const rating = (likelihood: Level | null, severity: Level | null): string => {
    const level = levelOf(likelihood, severity);
    if (!level || !likelihood || !severity) return t('form.unanswered');
    return t('assessment.rating', {
      level: t(`level.${level}`),
      likelihood: t(`level.${likelihood}`),
      severity: t(`level.${severity}`),
    });
  };
  return [rating(risk.likelihood, risk.severity), rating(risk.residualLikelihood, risk.residualSeverity)];
}
