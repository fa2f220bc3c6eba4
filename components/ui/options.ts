import type { User } from '@/lib/auth/users';
import type { Translator } from '@/lib/language/translate';
import type { FormField, Option } from './field';

export function optionsFrom<Value extends string>(
  values: readonly Value[],
  labelOf: (value: Value) => string,
): Option[] {
  return values.map((value) => ({ value, label: labelOf(value) }));
}

export function peopleOptions(users: User[]): Option[] {
  return users.filter((user) => !user.disabled).map(({ id, name }) => ({ value: id, label: name }));
}

export function languageField(t: Translator): FormField<'language'> {
  const options = [
    { value: 'de', label: 'Deutsch' },
    { value: 'en', label: 'English' },
  ];
  return { name: 'language', label: t('label.language'), kind: 'select', required: true, options };
}
