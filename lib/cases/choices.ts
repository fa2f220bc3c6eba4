import { selectAllDatasets } from '@/db/queries/datasets';
import type { Reader } from '@/db/store';
import { isActive, listUsers } from '@/lib/auth/users';
import type { Translator } from '@/lib/language/translate';
import { sortByName } from '@/lib/lineage/datasets';
import { loadRegister } from '@/lib/register/activities/load-register';
import { topics } from '@/lib/register/answers/answers';

export type Choices = Record<'subjects' | 'systems' | 'datasets' | 'people', { value: string; label: string }[]>;

/** What a case's form offers. */
export async function loadChoices(db: Reader, t: Translator): Promise<Choices> {
  const datasets = (await selectAllDatasets(db)).filter(
    ({ id, rootId, namespace }) => id === rootId && !db.visibility.hides(namespace),
  );
  const register = await loadRegister(db);
  return {
    subjects: await topics(db, register, 'subject', t),
    systems: await topics(db, register, 'system', t),
    datasets: sortByName(datasets).map(({ id, namespace, name }) => ({ value: id, label: `${name} (${namespace})` })),
    people: (await listUsers(db)).filter(isActive).map(({ id, name }) => ({ value: id, label: name })),
  };
}
