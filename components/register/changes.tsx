'use client';

import type { ReactElement } from 'react';
import { useT } from '@/components/ui/language';
import type { FieldChange } from '@/lib/register/record/changes';

export function Changes({ changes }: { changes: FieldChange[] }): ReactElement {
  const t = useT();
  return (
    <dl className="space-y-2">
      {changes.map(({ field, label, removed, added }) => (
        <div key={field} className="flex gap-4">
          <dt className="w-1/3 max-w-52 shrink-0 text-quiet">{label}</dt>
          <dd className="min-w-0 whitespace-pre-line">
            {removed.map((text) => (
              <del key={text} title={t('compare.removed')} className="block text-bad">
                − {text}
              </del>
            ))}
            {added.map((text) => (
              <ins key={text} title={t('compare.added')} className="block text-good no-underline">
                + {text}
              </ins>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
