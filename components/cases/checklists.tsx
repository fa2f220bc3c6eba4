import type { ReactElement, ReactNode } from 'react';
import { visitor } from '@/app/_session/visit';
import { holdsOf } from '@/components/register/answer';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { datasetOption } from '@/components/ui/options';
import { Badge, dotted, type Tone } from '@/components/ui/page';
import { UndoButton } from '@/components/ui/row-actions';
import { type Column, Pager, TableSection, withNote } from '@/components/ui/table';
import { byId, sortBy, sortedSet } from '@/lib/base/collections';
import { pageOf } from '@/lib/base/page';
import type { Case } from '@/lib/cases/read';
import { proofInWords } from '@/lib/cases/wording';
import type { Translator } from '@/lib/language/translate';
import type { Wording } from '@/lib/register/record/wording';

const ROUTE = 'POST /cases/{id}/marks';
const SHOWN = 200;

type Item = Pick<Case['datasets'][number], 'id' | 'state' | 'proof'>;
const TONES: Record<Item['state'], Tone> = { waiting: 'warn', cleared: 'good', confirmed: 'good', kept: 'info' };

const stateOf = ({ state, proof }: Item, t: Translator): ReactNode =>
  withNote(
    <Badge tone={TONES[state]}>{t(`copy.${state}`)}</Badge>,
    <span className="wrap-anywhere">{proofInWords(proof, t)}</span>,
  );

const markFields = (t: Translator): FieldOf<typeof ROUTE>[] => [
  { name: 'at', label: t('case.doneAt'), kind: 'datetime-local', hint: t('case.doneAtHint') },
  { name: 'note', label: t('case.note') },
];

interface MarksProps {
  id: string;
  item: Item;
  title: string;
  /** It is a place from which the person has to be erased. */
  erases: boolean;
}

async function Marks({ id, item, title, erases }: MarksProps): Promise<ReactNode> {
  const { t, can } = await visitor();
  const ids = [item.id];
  if (item.state === 'cleared') return null;
  if (item.state !== 'waiting')
    return <UndoButton title={title} route={ROUTE} id={id} body={{ ids, state: 'waiting' }} />;
  return (
    <>
      <FormDialog
        label={t('case.confirm')}
        submit={t('case.confirm')}
        title={title}
        intro={t(erases ? 'case.confirmIntro.erasure' : 'case.confirmIntro.other')}
        route={ROUTE}
        id={id}
        fixed={{ ids, state: 'confirmed' }}
        fields={markFields(t)}
      />
      {erases && can('cases:manage') && (
        <FormDialog
          label={t('case.keep')}
          title={title}
          route={ROUTE}
          id={id}
          fixed={{ ids, state: 'kept' }}
          fields={[{ name: 'note', label: t('case.keepReason'), kind: 'paragraph', required: true }]}
        />
      )}
    </>
  );
}

interface Props {
  file: Case;
  editable: boolean;
}

export function CaseDatasets({
  file,
  editable,
  wording,
  cursor,
}: Props & { wording: Wording; cursor?: string }): ReactElement {
  const { t } = wording;
  const { id, kind } = file;
  const activities = byId(file.activities);
  // A dataset that is hidden from the reader has no name.
  const named = file.datasets.filter(({ name }) => name);
  const rows = sortBy(
    named,
    ({ state }) => Number(state !== 'waiting'),
    ({ origin }) => Number(!origin),
    ({ holds }) => Number(holds.every(({ kind, source }) => kind !== 'subject' || source === 'suggested')),
  );
  const page = pageOf(rows, { limit: SHOWN, cursor });
  const waiting = rows.filter(({ state }) => state === 'waiting');
  type Row = (typeof rows)[number];
  const ownersOf = ({ owner, activityIds }: Row): string =>
    sortedSet([owner, ...activityIds.map((one) => activities.get(one)?.ownerName)].flatMap((one) => one ?? [])).join(
      ', ',
    );
  const columns: (Column<Row> | false)[] = [
    [
      t('label.dataset'),
      (one) =>
        withNote(
          one.name,
          dotted(wording.term('system', one.system), kind === 'erasure' && one.origin && t('case.origin')),
        ),
    ],
    kind !== 'erasure' && [t('answers.holds'), (one) => holdsOf(one, wording)],
    kind !== 'breach' && [t('case.identifiers'), (one) => one.identifiers.join(', ')],
    kind !== 'breach' && [
      t('case.owner'),
      (one) => ownersOf(one) || <span className="text-quiet">{t('label.unknown')}</span>,
    ],
    kind !== 'breach' && [t('label.status'), (one) => stateOf(one, t)],
  ];
  const marks = editable && kind !== 'breach';
  return (
    <TableSection
      title={t(kind === 'erasure' ? 'case.copies' : 'label.datasets')}
      rows={page.items}
      empty={t('case.noDatasets')}
      columns={columns.filter((one) => one !== false)}
      editable={marks}
      actions={(one) => <Marks id={id} item={one} title={one.name} erases={kind === 'erasure'} />}
      action={
        <>
          {rows.length < file.datasets.length && (
            <span className="note">{t('ui.shown', { shown: rows.length, total: file.datasets.length })}</span>
          )}
          <Pager page={page} />
          {marks && waiting.length > 1 && (
            <FormDialog
              label={t('case.confirmAll')}
              submit={t('case.confirm')}
              intro={t(kind === 'erasure' ? 'case.confirmIntro.erasure' : 'case.confirmIntro.other')}
              route={ROUTE}
              id={id}
              fixed={{ state: 'confirmed' }}
              fields={[
                {
                  name: 'ids',
                  label: t('label.datasets'),
                  kind: 'checks',
                  options: waiting.map(datasetOption),
                },
                ...markFields(t),
              ]}
            />
          )}
        </>
      }
    />
  );
}

export async function CaseChecklist({ file: { id, kind, checklist }, editable }: Props): Promise<ReactElement> {
  const { t } = await visitor();
  return (
    <TableSection
      title={t('case.checklist')}
      rows={checklist}
      empty={t('case.noTasks')}
      editable={editable}
      columns={[
        [t('case.task'), ({ about, title }) => t(`case.item.${about}`, { title })],
        [t('label.status'), (one) => stateOf(one, t)],
      ]}
      actions={(one) => (
        <Marks id={id} item={one} title={one.title} erases={kind === 'erasure' && one.about === 'system'} />
      )}
      action={
        editable && (
          <FormDialog
            label={t('case.addTask')}
            route="POST /cases/{id}/tasks"
            id={id}
            fields={[{ name: 'title', label: t('case.task'), required: true }]}
          />
        )
      }
    />
  );
}
