import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { DAY_MS, HOUR_MS, isoDate, isoTime } from '@/lib/base/time';
import { newCaseSchema } from '@/lib/cases/input';
import { openCase } from '@/lib/cases/write';
import { catchUp } from '@/lib/projections/projector';
import { classValuesSchema, confirmDeletion, saveDeletionClass } from '@/lib/register/deletion/classes';
import { DATASETS } from './datasets';

/** One case of each kind, all open, and a deletion class for paper. */
export async function openCases(store: Store, dpo: Principal): Promise<void> {
  await catchUp(store);
  const daysAgo = (days: number): string => isoDate(Date.now() - days * DAY_MS);
  const { namespace, name } = DATASETS.customers;
  const cases = [
    { kind: 'access', receivedAt: daysAgo(26), subject: 'employee', requester: 'Max Mustermann' },
    {
      kind: 'erasure',
      receivedAt: daysAgo(6),
      subject: 'customer',
      requester: 'Erika Musterfrau',
      datasets: [{ namespace, name, deletedAt: daysAgo(4) }],
    },
    {
      kind: 'breach',
      receivedAt: isoTime(Date.now() - 20 * HOUR_MS),
      from: isoTime(Date.now() - 9 * DAY_MS),
      systems: ['Warehouse'],
      description: 'A warehouse password was found in a public repository.',
    },
  ];
  for (const one of cases) await openCase(store, dpo, newCaseSchema.parse(one));
  const applications = classValuesSchema.parse({
    name: 'Applications',
    period: '6 months',
    trigger: 'The rejection',
    law: '§ 15(4) AGG',
    responsible: 'Human resources',
    categories: ['application'],
    every: 'P3M',
  });
  const { id } = await saveDeletionClass(store, dpo, null, applications);
  await confirmDeletion(store, dpo, id, { remark: 'Paper shredded, portal emptied.' });
}
