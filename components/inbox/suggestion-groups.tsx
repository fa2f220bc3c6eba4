'use client';

import type { ReactElement } from 'react';
import { ActionButton } from '@/components/ui/action-button';
import { Disclosure } from '@/components/ui/disclosure';
import { useT } from '@/components/ui/language';
import { Badge, dotted, Link } from '@/components/ui/page';
import { type Selection, useSelection } from '@/components/ui/use-selection';
import { idsOf } from '@/lib/base/collections';
import type { Suggestion } from '@/lib/register/suggestions/suggestions';

const UNFOLDED = 60;
const ROUTE = 'POST /suggestions/answers';

export type WordedSuggestion = Suggestion & { label: string; special: boolean };

export interface SuggestedSystem {
  name: string;
  tables: [WordedSuggestion, ...WordedSuggestion[]][];
}

function AcceptAll({ name, suggestions }: { name: string; suggestions: Suggestion[] }): ReactElement {
  const t = useT();
  return (
    <span className="shrink-0">
      <ActionButton
        label={t('inbox.acceptAll', { count: suggestions.length })}
        title={name}
        route={ROUTE}
        body={{ ids: idsOf(suggestions), accepted: true }}
      />
    </span>
  );
}

interface SuggestedTableProps {
  suggestions: SuggestedSystem['tables'][number];
  box: Selection['box'] | null;
}

function SuggestedTable({ suggestions, box }: SuggestedTableProps): ReactElement {
  const t = useT();
  const [{ dataset, datasetId }] = suggestions;
  return (
    <li className="flex items-start gap-3 border-t border-rule pt-2">
      {box?.(idsOf(suggestions), dataset.name)}
      <div className="min-w-0 grow space-y-1">
        <Link href={`/datasets/${datasetId}`}>{dataset.name}</Link>
        {suggestions.map(({ id, label, special, columns, tagged, upstream }) => (
          <div key={id} className="flex items-start gap-2">
            {box?.([id], `${label}: ${dataset.name}`)}
            <p className="min-w-0">
              {label} {special && <Badge tone="warn">{t('inbox.special')}</Badge>}{' '}
              <span className="text-quiet">
                {dotted(
                  columns.length > 0 && t('inbox.fromColumns', { columns: columns.join(', ') }),
                  tagged && t('inbox.fromTag'),
                  upstream && t('inbox.fromUpstream', { name: upstream.name }),
                )}
              </span>
            </p>
          </div>
        ))}
      </div>
      {box && <AcceptAll name={dataset.name} suggestions={suggestions} />}
    </li>
  );
}

interface SuggestionGroupsProps {
  systems: SuggestedSystem[];
  editable: boolean;
}

export function SuggestionGroups({ systems, editable }: SuggestionGroupsProps): ReactElement {
  const t = useT();
  const all = systems.flatMap(({ tables }) => idsOf(tables.flat()));
  const { chosen, box } = useSelection(all);
  const answer = { route: ROUTE, disabled: chosen.length === 0 } as const;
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
      {systems.map(({ name, tables }) => (
        <div key={name} className="flex items-start gap-3 border-t border-rule py-2.5">
          {editable && box(idsOf(tables.flat()), name)}
          <Disclosure open={all.length <= UNFOLDED} title={name} detail={t('count.datasets', { count: tables.length })}>
            {() => (
              <ul className="mt-2 space-y-2">
                {tables.map((suggestions) => (
                  <SuggestedTable
                    key={suggestions[0].datasetId}
                    suggestions={suggestions}
                    box={editable ? box : null}
                  />
                ))}
              </ul>
            )}
          </Disclosure>
          {editable && <AcceptAll name={name} suggestions={tables.flat()} />}
        </div>
      ))}
    </div>
  );
}
