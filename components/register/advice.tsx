import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { FormDialog } from '@/components/ui/form-dialog';
import { Section } from '@/components/ui/page';
import type { Activity } from '@/lib/register/activities/activity';
import type { Edition } from '@/lib/register/activities/edition';
import { readState } from './steps';

/** The DPO's advice: on the draft, or as it went into the approved version. */
export async function Advice({
  activity,
  edition,
}: {
  activity: Activity;
  edition: Edition;
}): Promise<ReactElement | null> {
  const t = (await visitor()).t;
  const advice = edition.approval ? edition.approval.advice : activity.advice;
  if (!advice) return null;
  return (
    <Section card title={t('advice.title')}>
      <p className="whitespace-pre-line">{advice.text}</p>
      <p className="note">{`${advice.by}, ${t.date(advice.at)}`}</p>
      {!edition.approval && !activity.advice?.current && <p className="text-warn">{t('advice.stale')}</p>}
    </Section>
  );
}

export async function AdviceDialog({ activity }: { activity: Activity }): Promise<ReactElement | null> {
  const { t, can } = await visitor();
  if (!can('register:manage') || !['draft', 'submitted'].includes(activity.status)) return null;
  return (
    <FormDialog
      label={t('advice.give')}
      intro={t('advice.intro')}
      route="POST /activities/{id}/advice"
      id={activity.id}
      fixed={readState(activity)}
      values={{ text: activity.advice?.text }}
      fields={[{ name: 'text', label: t('advice.title'), kind: 'paragraph', required: true }]}
    />
  );
}
