import type { ReactElement, ReactNode } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { Risks } from '@/components/assessments/risks';
import { Screening } from '@/components/assessments/screening';
import { DocumentDialog } from '@/components/export/document-dialog';
import { Attachments } from '@/components/register/attachments';
import { ImpactBadge } from '@/components/register/impact-badge';
import type { FieldOf, FormValues } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { reasonField, textOptions } from '@/components/ui/options';
import { Fact, Lines, Link, Notice, PageHeader, Section } from '@/components/ui/page';
import { ChangeDialog } from '@/components/ui/row-actions';
import { mayDraft } from '@/lib/register/activities/edit';
import { loadActivity } from '@/lib/register/activities/load-register';
import { DECISIONS } from '@/lib/register/assessments/assessment';
import { describeProcessing } from '@/lib/register/assessments/describe';
import { getAssessment } from '@/lib/register/assessments/edit';
import { uncoveredInWords } from '@/lib/register/assessments/impact';
import { listAttachments } from '@/lib/register/attachments/files';
import { mayApprove } from '@/lib/register/record/settings';
import { wordingFor } from '@/lib/register/record/wording';

const ROUTE = 'PATCH /activities/{id}/assessment';

export default async function AssessmentPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, principal } = await visit('register:read');
  const { id } = await input.params;
  const view = await orNotFound(read(loadActivity, id));
  const { activity } = view;
  const assessment = await read(getAssessment, id);
  const {
    advice,
    conclusion,
    residualRisk,
    consultedOn,
    answeredOn,
    authorityAnswer,
    openSteps,
    status,
    digest: seen,
  } = assessment;
  const wording = wordingFor(t, view.context.catalogue);
  const editable = mayDraft(principal, activity) && activity.status !== 'retired';
  const concludes =
    (await read(mayApprove, principal)) &&
    activity.status !== 'retired' &&
    status !== 'none' &&
    (!conclusion || status !== 'concluded');
  const unanswered = <span className="text-quiet">{t('form.unanswered')}</span>;
  const editor = (title: string, fields: FieldOf<typeof ROUTE>[], values: FormValues): ReactNode =>
    editable && (
      <ChangeDialog
        title={title}
        intro={conclusion ? t('assessment.editIntro') : undefined}
        route={ROUTE}
        id={id}
        fixed={{ seen }}
        fields={fields}
        values={values}
      />
    );
  const text = (name: 'description' | 'necessity' | 'proportionality' | 'views'): ReactElement => {
    const label = t(`assessment.${name}`);
    return (
      <Fact
        label={label}
        action={editor(label, [{ name, label, kind: 'paragraph', hint: t(`assessment.${name}.hint`) }], {
          [name]: assessment[name],
        })}
      >
        {assessment[name] ?? unanswered}
      </Fact>
    );
  };
  const signed = (words: string, { by, at }: { by: string; at: string }): ReactElement => (
    <>
      {words}
      <div className="note">{`${by}, ${t.date(at)}`}</div>
    </>
  );
  const consultation = [
    residualRisk && t(residualRisk === 'high' ? 'assessment.consultationNeeded' : 'assessment.consultationNeedless'),
    consultedOn && `${t('assessment.consultedOn')} ${t.date(consultedOn)}`,
    answeredOn && `${t('assessment.answeredOn')} ${t.date(answeredOn)}`,
    authorityAnswer,
  ];
  const consultationFields: FieldOf<typeof ROUTE>[] = [
    { name: 'consultedOn', label: t('assessment.consultedOn'), kind: 'date' },
    { name: 'answeredOn', label: t('assessment.answeredOn'), kind: 'date' },
    { name: 'authorityAnswer', label: t('assessment.authorityAnswer'), kind: 'paragraph' },
  ];
  return (
    <>
      <PageHeader
        title={t('assessment.title')}
        above={<Link href={`/register/${id}`}>{activity.name}</Link>}
        lead={<ImpactBadge activity={activity} />}
      >
        {can('exports:make') && <DocumentDialog request={{ document: 'assessment', activityId: id }} />}
        {concludes && (
          <FormDialog
            label={t('assessment.conclude')}
            submit={t('assessment.conclude')}
            intro={t('assessment.concludeIntro')}
            look="button-primary"
            route="POST /activities/{id}/assessment/conclude"
            id={id}
            fixed={{ seen }}
            fields={[
              {
                name: 'decision',
                label: t('assessment.decision'),
                required: true,
                options: textOptions('assessment.decision', DECISIONS, t),
              },
              reasonField(t),
            ]}
          />
        )}
      </PageHeader>
      {assessment.uncovered && (
        <Notice tone="warn">
          <Lines
            lines={[
              `${t('assessment.uncovered')}. ${t('assessment.uncoveredLead')}`,
              ...uncoveredInWords(assessment, wording),
            ]}
          />
        </Notice>
      )}
      {assessment.concludedOn && !conclusion && (
        <Notice tone="info">{t('assessment.attached', { date: t.date(assessment.concludedOn) })}</Notice>
      )}
      {status === 'open' && openSteps.length > 0 && (
        <Notice tone="info">
          {t('refusal.assessment-open', { steps: t.list(openSteps.map((step) => t(`assessment.step.${step}`))) })}
        </Notice>
      )}
      <Screening view={view} editable={editable && can('register:manage')} />
      <Section title={t('assessment.processing')}>
        <details>
          <summary className="text-quiet">{t('assessment.drawn')}</summary>
          <dl>
            {describeProcessing(view, wording).map(({ label, lines }) => (
              <Fact key={label} label={label}>
                <Lines lines={lines} />
              </Fact>
            ))}
          </dl>
        </details>
        <dl>{text('description')}</dl>
      </Section>
      <Section title={t('assessment.need')}>
        <dl>
          {text('necessity')}
          {text('proportionality')}
          {text('views')}
        </dl>
      </Section>
      <Risks id={id} assessment={assessment} editable={editable} />
      <Section title={t('assessment.outcome')}>
        <dl>
          <Fact label={t('assessment.residual')}>{residualRisk ? t(`level.${residualRisk}`) : unanswered}</Fact>
          <Fact
            label={t('advice.title')}
            action={
              can('register:manage') &&
              editor(t('advice.title'), [{ name: 'advice', label: t('advice.title'), kind: 'paragraph' }], {
                advice: advice?.text,
              })
            }
          >
            {advice ? signed(advice.text, advice) : unanswered}
          </Fact>
          <Fact
            label={t('assessment.consultation')}
            action={
              can('register:manage') &&
              editor(t('assessment.consultation'), consultationFields, { consultedOn, answeredOn, authorityAnswer })
            }
          >
            {consultation.filter(Boolean).join('\n') || unanswered}
          </Fact>
          <Fact label={t('assessment.decision')}>
            {conclusion
              ? signed(`${t(`assessment.decision.${conclusion.decision}`)}\n${conclusion.reason}`, conclusion)
              : unanswered}
          </Fact>
          <Fact label={t('attachments.title')}>
            <Attachments
              owner={{ activityId: id }}
              name={activity.name}
              files={await read(listAttachments, { activityId: id })}
              editable={editable}
            />
          </Fact>
        </dl>
      </Section>
    </>
  );
}
