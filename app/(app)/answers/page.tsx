import type { ReactElement, ReactNode } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { ActivityLink, StatusBadge } from '@/components/register/badges';
import { Filters } from '@/components/ui/filters';
import { Fact, Lines, PageHeader } from '@/components/ui/page';
import { type Column, Table } from '@/components/ui/table';
import { pluck, sortedSet } from '@/lib/base/collections';
import { loadRegister } from '@/lib/register/activities/load-register';
import { type Holding, heldAbout, topics, touchedBy } from '@/lib/register/answers/answers';

const LISTS = {
  subject: ['data', 'systems', 'retention', 'recipients', 'transfers'],
  system: ['subjects', 'data', 'specialCategories'],
} as const;

export default async function AnswersPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('register:read', input);
  const kind = filters.about === 'system' ? 'system' : 'subject';
  const register = await read(loadRegister);
  const options = topics(register, kind, t);
  const topic = filters[kind] ?? options[0]?.value ?? '';
  const holdings = (kind === 'system' ? touchedBy : heldAbout)(register, topic, t);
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
  if (kind === 'system' && can('lineage:read'))
    columns.push([t('label.datasets'), (one) => <Lines lines={pluck(one.datasets, 'name')} />]);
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
      {holdings.length > 0 && (
        <dl>
          {LISTS[kind]
            .filter((list) => list !== 'retention')
            .map((list) => {
              const unknown = holdings.filter((one) => one[list] === null).length;
              const all = sortedSet(holdings.flatMap((one) => one[list] ?? [])).join(' · ');
              return (
                <Fact key={list} label={t(`sheet.${list}`)}>
                  {all || (unknown < holdings.length && t('form.none'))}
                  {unknown > 0 && <div className="text-warn">{t('answers.unknownFor', { count: unknown })}</div>}
                </Fact>
              );
            })}
        </dl>
      )}
      <Table rows={holdings} columns={columns} empty={t('answers.empty')} />
    </>
  );
}
