import type { Reader } from '@/db/store';
import { momentMs } from '@/lib/base/time';
import { type Translator, translators } from '@/lib/language/translate';
import { loadActivity } from '@/lib/register/activities/load-register';
import { describeProcessing, ratingsOf } from '@/lib/register/assessments/describe';
import { getAssessment, type StandingAssessment } from '@/lib/register/assessments/edit';
import { uncoveredInWords } from '@/lib/register/assessments/impact';
import { listAttachments } from '@/lib/register/attachments/files';
import { wordingFor } from '@/lib/register/record/wording';
import { type Chapter, renderReport, SignatureLine } from '../../pdf/report';
import type { Order } from '../../request';
import { readSealed } from '../../signing/read-sealed';
import { signJson } from '../../signing/sign-data';
import type { Rendered, Rendering } from '../kind';
import { type Row, rowOf } from '../worded';

/** As JSON it is a stored format: add to it, never change it. */
interface AssessmentDocument {
  format: 'nachweis-assessment';
  formatVersion: 1;
  exportId: string;
  organisation: string;
  name: string;
  /** As it was when the assessment was concluded. */
  processing: { label: string; lines: string[] }[];
  assessment: StandingAssessment;
  uncovered: string[];
  files: { fileName: string; sha256: string }[];
}

async function buildAssessment(db: Reader, order: Order): Promise<AssessmentDocument> {
  const id = order.activityId ?? '';
  const asOf = order.asOf && momentMs(order.asOf) < order.at ? momentMs(order.asOf) : undefined;
  const assessment = await getAssessment(db, id, asOf);
  const assessed = await loadActivity(db, id, assessment.conclusion ? Date.parse(assessment.conclusion.at) : asOf);
  const present = await loadActivity(db, id, asOf);
  const t = translators[order.language];
  return {
    format: 'nachweis-assessment',
    formatVersion: 1,
    exportId: order.id,
    organisation: assessed.entity?.name ?? '',
    name: assessed.activity.name,
    processing: describeProcessing(assessed, wordingFor(t, assessed.context.catalogue)),
    assessment,
    uncovered: uncoveredInWords(assessment, wordingFor(t, present.context.catalogue)),
    files: (await listAttachments(db, { activityId: id }, asOf)).map(({ fileName, sha256 }) => ({ fileName, sha256 })),
  };
}

function chaptersOf({ name, processing, assessment, uncovered, files }: AssessmentDocument, t: Translator): Chapter[] {
  const { status, concludedOn, risks, residualRisk, advice, conclusion, consultedOn, answeredOn, authorityAnswer } =
    assessment;
  const row = (label: string, ...lines: (string | null | undefined)[]): Row =>
    rowOf(label, lines, t('form.unanswered'));
  const said = (one: { by: string; at: string } | null): string | null => one && `${one.by}, ${t.date(one.at)}`;
  const consultation = [
    residualRisk && t(residualRisk === 'high' ? 'assessment.consultationNeeded' : 'assessment.consultationNeedless'),
    consultedOn && `${t('assessment.consultedOn')} ${t.date(consultedOn)}`,
    answeredOn && `${t('assessment.answeredOn')} ${t.date(answeredOn)}`,
    authorityAnswer,
  ];
  return [
    {
      rows: [
        row(t('sheet.activity'), name),
        row(
          t('label.status'),
          t(`assessment.status.${status}`),
          concludedOn && !conclusion ? t('assessment.attached', { date: t.date(concludedOn) }) : null,
        ),
        ...(uncovered.length > 0 ? [row(t('assessment.uncovered'), ...uncovered)] : []),
      ],
    },
    {
      heading: t('assessment.processing'),
      rows: [
        ...processing,
        ...(assessment.description ? [row(t('assessment.description'), assessment.description)] : []),
      ],
    },
    {
      heading: t('assessment.need'),
      rows: (['necessity', 'proportionality', 'views'] as const).map((part) =>
        row(t(`assessment.${part}`), assessment[part]),
      ),
    },
    {
      heading: t('assessment.risks'),
      paragraphs: risks.length > 0 ? [] : [t('assessment.noRisks')],
      rows: risks.map((risk, index) => {
        const [before, after] = ratingsOf(risk, t);
        const measures = `${t('assessment.measures')}: ${risk.measures ?? t('form.unanswered')}`;
        return row(
          `${t('assessment.risk')} ${index + 1}`,
          risk.risk,
          `${t('assessment.before')}: ${before}`,
          measures,
          `${t('assessment.residual')}: ${after}`,
        );
      }),
    },
    {
      heading: t('assessment.outcome'),
      rows: [
        row(t('assessment.residual'), residualRisk && t(`level.${residualRisk}`)),
        row(t('advice.title'), advice?.text, said(advice)),
        row(t('assessment.consultation'), ...consultation),
        row(
          t('assessment.decision'),
          conclusion && t(`assessment.decision.${conclusion.decision}`),
          conclusion?.reason,
          said(conclusion),
        ),
        ...(files.length > 0
          ? [
              row(
                t('attachments.title'),
                ...files.map(({ fileName, sha256 }) => `${fileName} (SHA-256 ${sha256.slice(0, 16)})`),
              ),
            ]
          : []),
      ],
      content: conclusion ? <SignatureLine t={t} /> : null,
    },
  ];
}

export async function render({ store, order }: Rendering): Promise<Rendered> {
  const { record, seal, logSize } = await readSealed({ store, order }, async (db) => ({
    record: await buildAssessment(db, order),
  }));
  if (order.format === 'json') return { bytes: await signJson(record, seal), logSize };
  const t = translators[order.language];
  const { status, conclusion } = record.assessment;
  const flag = status === 'reopened' ? t('assessment.status.reopened') : conclusion ? undefined : t('status.draft');
  return {
    bytes: await renderReport(
      { ...record, title: t('assessment.title'), flag: flag?.toUpperCase(), chapters: chaptersOf(record, t) },
      seal,
      t,
    ),
    logSize,
  };
}
