import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import type { FormField } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { USUAL_DAYS } from '@/lib/register/questionnaires/send';

/** Makes a link for one activity, or with no `activityId` one for new activities. */
export async function AskDialog({ activityId }: { activityId?: string }): Promise<ReactElement> {
  const t = await translator();
  const fields: FormField<'email' | 'expiresOn'>[] = [
    { name: 'email', label: t('field.email'), kind: 'email' },
    { name: 'expiresOn', label: t('settings.expiresOn'), kind: 'date', required: true },
  ];
  const form = {
    fields,
    intro: t('reviews.askIntro'),
    submit: t('reviews.makeLink'),
    reveal: 'url',
    values: { expiresOn: isoDate(Date.now() + USUAL_DAYS * DAY_MS) },
  } as const;
  return activityId ? (
    <FormDialog {...form} label={t('reviews.ask')} route="POST /activities/{id}/questionnaires" id={activityId} />
  ) : (
    <FormDialog {...form} label={t('reviews.askNew')} route="POST /questionnaires" />
  );
}
