import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import type { FieldOf, Option } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { ListDialog } from '@/components/ui/list-dialog';
import { namedOptions, plainOptions } from '@/components/ui/options';
import { Link } from '@/components/ui/page';
import type { OpenActivity } from '@/lib/register/activities/load-register';
import { formValues } from '@/lib/register/record/form-values';
import { DETAILS, entriesOf, fieldsOf, NEVER_NONE, SECTION_NAMES } from '@/lib/register/record/record';
import { termsIn } from '@/lib/register/record/terms';
import { wordingFor } from '@/lib/register/record/wording';
import { formFields, paragraphsLast } from './form-fields';
import type { EditedField } from './record-form';

interface Props {
  field: EditedField;
  activityView: OpenActivity;
  /** Who could own it. */
  people?: Option[];
}

/** The "Change" link of one row. */
export async function RecordEditor({ field, activityView, people }: Props): Promise<ReactElement | null> {
  const t = await translator();
  const { activity, context } = activityView;
  const { record } = activityView.document;
  const wording = wordingFor(t, context.catalogue);
  const request = {
    label: t('ui.change'),
    route: 'PATCH /activities/{id}',
    id: activity.id,
    fixed: { revision: activity.revision, seen: activity.digest },
  } as const;
  const section = SECTION_NAMES.find((name) => name === field);
  if (section) {
    const subjects = termsIn(record).filter(({ kind }) => kind === 'subject');
    const groups = [...new Set(subjects.map(({ term }) => wording.term('subject', term)))];
    const fields = formFields(fieldsOf(section), context.catalogue, t).flatMap((one) =>
      one.name !== 'subjects' ? one : groups.length > 0 ? { ...one, options: plainOptions(groups) } : [],
    );
    const entries =
      record[section] && entriesOf(record, section).map((entry) => formValues(fieldsOf(section), entry, wording));
    const none = NEVER_NONE.includes(section)
      ? undefined
      : t(section === 'screening' ? 'activity.noCriterion' : 'activity.sayNone');
    return (
      <ListDialog
        {...request}
        title={t(`section.${section}`)}
        intro={t(`intro.${section}`)}
        name={section}
        fields={fields}
        entries={entries}
        none={none}
      />
    );
  }
  if (field === 'controller')
    return (
      <Link className="button-link" href="/settings">
        {t('ui.change')}
      </Link>
    );
  const entities = namedOptions(context.entities);
  const extra: (FieldOf<'PATCH /activities/{id}'> | null)[] = [
    { name: 'ownerId', label: t('field.owner'), options: people },
    entities.length > 1 ? { name: 'entityId', label: t('field.entity'), required: true, options: entities } : null,
  ];
  // The screening has a page of its own.
  const { screeningResult, screeningReason, ...details } = DETAILS;
  const fields = paragraphsLast([...formFields(details, context.catalogue, t), ...extra.filter((one) => one !== null)]);
  return (
    <FormDialog
      {...request}
      title={t('activity.details')}
      fields={fields}
      values={{ ...formValues(DETAILS, record, wording), ownerId: record.ownerId, entityId: record.entityId }}
    />
  );
}
