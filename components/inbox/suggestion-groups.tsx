'use client';

import type { ReactElement } from 'react';
import { ActionButton } from '@/components/ui/action-button';
import { Disclosure } from '@/components/ui/disclosure';
import { useT } from '@/components/ui/language';
import { Link } from '@/components/ui/page';
import { useSelection } from '@/components/ui/use-selection';
import type { Suggestion } from '@/lib/register/suggestions/suggestions';

const UNFOLDED = 60;

export function SuggestionGroups({
  groups,
  editable,
}: {
  groups: { category: string; suggestions: Suggestion[] }[];
  editable: boolean;
}): ReactElement {
  const t = useT();
  const all = groups.flatMap(({ suggestions }) => suggestions.map(({ id }) => id));
  const { chosen, box } = useSelection(all);
  const answer = { route: 'POST /suggestions/answers', disabled: chosen.length === 0 } as const;
  return (
    <div>
      {editable && (
        <div className="sticky top-0 flex items-center gap-3 bg-page py-2">
          {box(all, t('ui.selectAll'))}
          <span className="grow text-quiet">{t('ui.selected', { count: chosen.length })}</span>
          <ActionButton {...answer} label={t('inbox.dismiss')} body={{ ids: chosen, accepted: false }} />
          <ActionButton
            {...answer}
            label={t('inbox.accept')}
            look="button-primary"
            body={{ ids: chosen, accepted: true }}
          />
        </div>
      )}
      {groups.map(({ category, suggestions }) => (
        <div key={category} className="flex items-start gap-3 border-t border-rule py-2.5">
          {editable &&
            box(
              suggestions.map(({ id }) => id),
              category,
            )}
          <Disclosure
            open={all.length <= UNFOLDED}
            summary={
              <>
                <span className="font-medium">{category}</span>{' '}
                <span className="ml-2 text-quiet">{t('count.datasets', { count: suggestions.length })}</span>
              </>
            }
          >
            {() => (
              <ul className="mt-2 space-y-1.5">
                {suggestions.map(({ id, dataset, datasetId, columns, upstream }) => (
                  <li key={id} className="flex flex-wrap gap-x-2">
                    {editable && box([id], `${category}: ${dataset.name}`)}
                    <Link href={`/datasets/${datasetId}`}>{dataset.name}</Link>
                    <span className="text-quiet">
                      {[
                        columns.length > 0 && t('inbox.fromColumns', { columns: columns.join(', ') }),
                        upstream && t('inbox.fromUpstream', { name: upstream.name }),
                      ]
                        .filter(Boolean)
                        .join(' · ')}
                    </span>
                  </li>
                ))}
              </ul>
            )}
          </Disclosure>
        </div>
      ))}
    </div>
  );
}
