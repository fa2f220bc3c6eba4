import { selectSources } from '@/db/queries/sources';
import type { Reader } from '@/db/store';
import { listUsers } from '@/lib/auth/users';
import { exportsPage } from '@/lib/export/exports';
import type { Overview } from '@/lib/register/activities/overview';
import { listEntities } from '@/lib/register/catalogues/context';

export type FirstSteps = Record<'controller' | 'people' | 'activities' | 'pipeline' | 'approval' | 'export', boolean>;

/** How far a new installation has come. */
export async function firstSteps(db: Reader, { activities, approved }: Overview): Promise<FirstSteps> {
  return {
    controller: (await listEntities(db)).some(({ address, email, phone }) => address || email || phone),
    people: (await listUsers(db)).length > 1,
    activities: activities > 0,
    pipeline: (await selectSources(db)).some(({ stored }) => stored > 0),
    approval: approved > 0,
    export: approved > 0 && (await exportsPage(db, { limit: 1 })).total > 0,
  };
}
