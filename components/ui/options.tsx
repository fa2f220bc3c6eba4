import type { ReactElement } from 'react';
import type { User } from '@/lib/auth/users';
import type { PlainKey, Translator } from '@/lib/language/translate';
import type { FormField, Option } from './field';

/** Values that are their own labels. */
export function plainOptions(values: readonly string[]): Option[] {
  return values.map((value) => ({ value, label: value }));
}

/** Values whose labels are the texts "prefix.value". The type checker asks for a text for each. */
export function textOptions<Prefix extends string, Value extends string>(
  prefix: Prefix & (`${Prefix}.${Value}` extends PlainKey ? unknown : never),
  values: readonly Value[],
  t: Translator,
): Option[] {
  return values.map((value) => ({ value, label: t(`${prefix}.${value}` as PlainKey) }));
}

export function namedOptions(items: { id: string; name: string }[]): Option[] {
  return items.map(({ id, name }) => ({ value: id, label: name }));
}

export function peopleOptions(users: User[]): Option[] {
  return namedOptions(users.filter((user) => !user.disabled));
}

export function languageField(t: Translator): FormField<'language'> {
  const options = [
    { value: 'de', label: 'Deutsch' },
    { value: 'en', label: 'English' },
  ];
  return { name: 'language', label: t('label.language'), required: true, options };
}

export function reasonField(t: Translator): FormField<'reason'> {
  return { name: 'reason', label: t('field.reason'), kind: 'paragraph', required: true };
}

export function hiddenNamespacesField(t: Translator): FormField<'hiddenNamespaces'> {
  return { name: 'hiddenNamespaces', label: t('settings.hidden'), kind: 'lines', hint: t('settings.hiddenHint') };
}

export function optionTags(options: Option[]): ReactElement[] {
  return options.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

/** For a form that changes an address to which a stored credential is sent. */
export function storedSecretField(t: Translator): FormField<'storedSecret'> {
  return {
    name: 'storedSecret',
    label: t('connector.storedSecret'),
    hint: t('connector.storedSecretHint'),
    options: textOptions('storedSecret', ['keep', 'delete'], t),
  };
}

export function datasetOption({ id, namespace, name }: Record<'id' | 'namespace' | 'name', string>): Option {
  return { value: id, label: `${name} (${namespace})` };
}
