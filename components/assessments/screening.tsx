import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { formFields } from '@/components/register/form-fields';
import { RecordEditor } from '@/components/register/record-editor';
import { readState } from '@/components/register/steps';
import { Fact, Lines, Section } from '@/components/ui/page';
import { ChangeDialog } from '@/components/ui/row-actions';
import type { OpenActivity } from '@/lib/register/activities/load-register';
import { screeningResult } from '@/lib/register/assessments/screening';
import { DETAILS } from '@/lib/register/record/record';
import { labelOf } from '@/lib/register/record/vocabularies';

export async function Screening({ view, editable }: { view: OpenActivity; editable: boolean }): Promise<ReactElement> {
  const t = await translator();
  const { activity, context } = view;
  const { screening, screeningResult: result, screeningReason: reason, impact } = activity;
  const criteria = screening?.map(({ criterion }) => labelOf('criterion', criterion, t.language));
  const decide = (
    <ChangeDialog
      title={t('field.screeningResult')}
      route="PATCH /activities/{id}"
      id={activity.id}
      fixed={readState(activity)}
      fields={formFields(
        { screeningResult: DETAILS.screeningResult, screeningReason: DETAILS.screeningReason },
        context.catalogue,
        t,
      )}
      values={{ screeningResult: result, screeningReason: reason }}
    />
  );
  return (
    <Section title={t('section.screening')}>
      <dl>
        <Fact label={t('screening.hints')}>
          {impact.hints.length > 0 && <Lines lines={impact.hints.map((hint) => t(`screeningHint.${hint}`))} />}
        </Fact>
        <Fact
          label={t('screening.criteria')}
          action={editable && <RecordEditor field="screening" activityView={view} />}
        >
          {criteria?.length ? <Lines lines={criteria} /> : t(criteria ? 'form.none' : 'form.unanswered')}
        </Fact>
        <Fact label={t('field.screeningResult')} action={editable && decide}>
          {[
            result || (screening && !(impact.screeningDue && screening.length === 0))
              ? t.say(screeningResult(activity))
              : t('form.unanswered'),
            reason,
          ]
            .filter(Boolean)
            .join('\n')}
        </Fact>
      </dl>
    </Section>
  );
}
