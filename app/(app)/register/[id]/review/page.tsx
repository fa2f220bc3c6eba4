import { forbidden } from 'next/navigation';
import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { QuestionnaireForm } from '@/components/questionnaires/questionnaire-form';
import { suggestionsFrom } from '@/components/questionnaires/suggestions';
import { Link, Notice, PageHeader } from '@/components/ui/page';
import { mayDraft } from '@/lib/register/activities/edit';
import { loadActivity } from '@/lib/register/activities/load-register';
import { questionsFor } from '@/lib/register/questionnaires/questions';

export default async function ReviewPage(input: PageInput): Promise<ReactElement> {
  const { read, t, principal } = await visit('register:draft');
  const view = await orNotFound(read(loadActivity, (await input.params).id));
  const { activity, document, context } = view;
  if (!mayDraft(principal, activity)) forbidden();
  return (
    <>
      <PageHeader title={t('reviews.edit')} above={<Link href={`/register/${activity.id}`}>{activity.name}</Link>} />
      {activity.remark && <Notice tone="warn">{t('activity.remark', { reason: activity.remark })}</Notice>}
      <QuestionnaireForm
        key={t.language}
        questions={questionsFor(document.record, view, context.catalogue, t)}
        suggestions={suggestionsFrom(context.catalogue.entries, t)}
        through={{ activityId: activity.id }}
      />
    </>
  );
}
