import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Opener } from '@/components/ui/modal';
import { textOptions } from '@/components/ui/options';
import type { NamingRule } from '@/lib/lineage/naming/rules';

interface Props extends Pick<Opener, 'label' | 'look'> {
  rule?: Partial<NamingRule>;
  /** The page to go to, where the rule may end the present one. */
  next?: string;
}

export async function NamingRuleDialog({ rule, ...rest }: Props): Promise<ReactElement> {
  const t = await translator();
  const fields: FieldOf<'POST /lineage/naming-rules'>[] = [
    {
      name: 'kind',
      label: t('naming.kind'),
      required: true,
      options: (['dataset', 'job'] as const).map((kind) => ({ value: kind, label: t(`label.${kind}s`) })),
    },
    {
      name: 'effect',
      label: t('naming.effect'),
      required: true,
      options: textOptions('naming', ['apart', 'together'], t),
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
