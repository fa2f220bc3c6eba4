import type { Translator } from '@/lib/language/translate';
import type { FormField } from '../ui/field';

export function hiddenNamespacesField(t: Translator): FormField<'hiddenNamespaces'> {
  return { name: 'hiddenNamespaces', label: t('settings.hidden'), kind: 'lines', hint: t('settings.hiddenHint') };
}
