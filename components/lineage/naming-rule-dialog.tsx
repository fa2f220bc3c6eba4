import type { ReactElement } from 'react';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Opener } from '@/components/ui/modal';
import { optionsFrom } from '@/components/ui/options';
import type { Translator } from '@/lib/language/translate';
import type { NamingRule } from '@/lib/lineage/naming/rules';

interface Props extends Pick<Opener, 'label' | 'look'> {
  rule?: Partial<NamingRule>;
  /** The page to go to, where the rule may end the present one. */
  next?: string;
  t: Translator;
}

export function NamingRuleDialog({ rule, t, ...rest }: Props): ReactElement {
  const fields: FieldOf<'POST /lineage/naming-rules'>[] = [
    {
      name: 'kind',
      label: t('naming.kind'),
      kind: 'select',
      required: true,
      options: optionsFrom(['dataset', 'job'], (kind) => t(`label.${kind}s`)),
    },
    {
      name: 'effect',
      label: t('naming.effect'),
      kind: 'select',
      required: true,
      options: optionsFrom(['apart', 'together'], (effect) => t(`naming.${effect}`)),
    },
    { name: 'namespace', label: t('label.namespace'), required: true },
    { name: 'name', label: t('field.name'), required: true, hint: t('naming.patternHint') },
  ];
  return (
    <FormDialog
      {...rest}
      intro={t('naming.intro')}
      route="POST /lineage/naming-rules"
      fields={fields}
      values={{ ...rule }}
    />
  );
}
