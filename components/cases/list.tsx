import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, Link } from '@/components/ui/page';
import { Table, withNote } from '@/components/ui/table';
import type { CaseHead } from '@/lib/cases/read';
import { timeIn, titleOf } from '@/lib/cases/wording';

export async function Clock({ head }: { head: CaseHead }): Promise<ReactElement> {
  const t = await translator();
  const { clock, status, dueAt } = head;
  if (clock === 'stopped')
    return <Badge tone={status === 'closed' ? 'good' : 'info'}>{t(`case.status.${status}`)}</Badge>;
  const due = t('case.dueOn', { time: timeIn(head, dueAt, t) });
  if (clock === 'overdue') return <Badge tone="bad">{`${t('case.overdue')} · ${due}`}</Badge>;
  return <Badge tone={clock === 'near' ? 'warn' : 'info'}>{due}</Badge>;
}

export async function CaseList({ cases }: { cases: CaseHead[] }): Promise<ReactElement> {
  const t = await translator();
  return (
    <Table
      rows={cases}
      empty={t('cases.empty')}
      columns={[
        [
          t('case.file'),
          (one) =>
            withNote(
              <Link href={`/cases/${one.id}`}>{titleOf(one, t)}</Link>,
              one.requester ?? one.description?.slice(0, 120),
            ),
        ],
        [t('case.receivedAt'), (one) => timeIn(one, one.receivedAt, t), 'receivedAt'],
        [t('case.deadline'), (one) => <Clock head={one} />, 'dueAt'],
      ]}
    />
  );
}
