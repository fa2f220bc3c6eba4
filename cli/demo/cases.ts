import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { newCaseSchema } from '@/lib/cases/input';
import { openCase } from '@/lib/cases/write';
import { inLanguage, type Language } from '@/lib/language/languages';
import { classValuesSchema, confirmDeletion, saveDeletionClass } from '@/lib/register/deletion/classes';
import { SYSTEMS } from './company';

/** Two open requests, and a deletion class for paper. */
export async function openCases(store: Store, dpo: Principal, language: Language): Promise<void> {
  const say = (english: string, german: string): string => inLanguage([english, german], language);
  const daysAgo = (days: number): string => isoDate(Date.now() - days * DAY_MS);
  const datasets = [{ namespace: SYSTEMS.shop, name: 'shop.main.customers', deletedAt: daysAgo(4) }];
  for (const one of [
    { kind: 'access', receivedAt: daysAgo(26), subject: 'employee', requester: 'Max Mustermann' },
    { kind: 'erasure', receivedAt: daysAgo(6), subject: 'customer', requester: 'Lieschen Müller', datasets },
  ])
    await openCase(store, dpo, newCaseSchema.parse(one));
  const applications = classValuesSchema.parse({
    name: say('Applications', 'Bewerbungen'),
    period: 'P6M',
    trigger: say('The rejection', 'Die Absage'),
    law: say('§ 15(4) AGG', '§ 15 Abs. 4 AGG'),
    responsible: say('Human resources', 'Personal'),
    categories: ['application'],
    every: 'P3M',
  });
  const { id } = await saveDeletionClass(store, dpo, null, applications);
  await confirmDeletion(store, dpo, id, {
    remark: say('Paper shredded, portal emptied.', 'Papier vernichtet, Portal geleert.'),
  });
}
