import type { Reader } from '@/db/store';
import { isActive, listUsers } from '@/lib/auth/users';
import type { Translator } from '@/lib/language/translate';
import { topics } from '@/lib/register/answers/terms';

export type Choices = Record<'subjects' | 'systems' | 'people', { value: string; label: string }[]>;

/** What a case's form offers. */
export async function loadChoices(db: Reader, t: Translator): Promise<Choices> {
  return {
    subjects: await topics(db, 'subject', t),
    systems: await topics(db, 'system', t),
    people: (await listUsers(db)).filter(isActive).map(({ id, name }) => ({ value: id, label: name })),
  };
}
