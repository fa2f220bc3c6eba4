'use client';

import type { ReactElement } from 'react';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { useT } from '@/components/ui/language';

export function JoinDialog(): ReactElement {
  const t = useT();
  const fields = (['from', 'to'] as const).flatMap((end): FieldOf<'POST /lineage/joins'>[] => [
    { name: `${end}.namespace`, label: t(`joins.${end}`), required: true, hint: t('label.namespace') },
    { name: `${end}.name`, label: t('label.dataset'), hint: t('joins.nameHint') },
  ]);
  return <FormDialog label={t('joins.byHand')} intro={t('joins.intro')} route="POST /lineage/joins" fields={fields} />;
}
