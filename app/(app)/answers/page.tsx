import type { ReactElement, ReactNode } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { AnswerFacts, holdsOf } from '@/components/register/answer';
import { ActivityLink, StatusBadge } from '@/components/register/badges';
import { Filters } from '@/components/ui/filters';
import { Lines, PageHeader } from '@/components/ui/page';
import { type Column, TableSection, withNote } from '@/components/ui/table';
import { type Holding, heldAbout, touchedBy } from '@/lib/register/answers/answers';
import { topics } from '@/lib/register/answers/terms';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { wordingFor } from '@/lib/register/record/wording';

const LISTS = {
  subject: ['data', 'specialCategories', 'systems', 'retention', 'recipients', 'transfers'],
  system: ['subjects', 'data', 'specialCategories'],
} as const;

export default async function AnswersPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('register:read', input);
  const kind = filters.about === 'system' ? 'system' : 'subject';
  const options = await read(topics, kind, t);
  const answer = await read(kind === 'system' ? touchedBy : heldAbout, filters[kind] ?? options[0]?.value ?? '', t);
  const wording = wordingFor(t, await read(loadCatalogue));
  const said = (lines: string[] | null): ReactNode =>
    lines?.length ? (
      <Lines lines={lines} />
    ) : (
      <span className={lines ? 'text-quiet' : 'text-warn'}>{t(lines ? 'form.none' : 'label.unknown')}</span>
    );
  const columns: Column<Holding>[] = [
    [
      t('sheet.activity'),
      (one) => (
        <>
          <ActivityLink activity={one} />
          <div className="note">{one.ownerName}</div>
          <StatusBadge status={one.status} />
        </>
      ),
    ],
    ...LISTS[kind].map((list): Column<Holding> => [t(`sheet.${list}`), (one) => said(one[list])]),
  ];
  return (
    <>
      <PageHeader
        title={t(`answers.${kind}`)}
        lead={t('answers.basis')}
        current={`/answers?about=${kind}`}
        tabs={[
          ['/answers?about=subject', t('field.subject')],
          ['/answers?about=system', t('answers.breach')],
        ]}
      />
      <Filters filters={[{ name: kind, label: t(`field.${kind}`), options }]} />
      <AnswerFacts {...answer} />
      <TableSection
        title={t('sheet.activities')}
        rows={answer.activities}
        columns={columns}
        empty={t('answers.empty')}
      />
      <TableSection
        title={t('label.datasets')}
        rows={answer.datasets}
        columns={[
          [t('label.dataset'), (one) => withNote(one.name, wording.term('system', one.system)), 'name'],
          [t('answers.holds'), (one) => holdsOf(one, wording)],
        ]}
      />
    </>
  );
}
