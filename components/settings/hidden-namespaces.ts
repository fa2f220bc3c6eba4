import type { FormField } from '@/components/ui/field';
import type { Translator } from '@/lib/language/translate';

export function hiddenNamespacesField(t: Translator): FormField<'hiddenNamespaces'> {
  return { name: 'hiddenNamespaces', label: t('settings.hidden'), kind: 'lines', hint: t('settings.hiddenHint') };
}
