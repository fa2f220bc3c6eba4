import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { type SuggestedSystem, SuggestionGroups } from '@/components/inbox/suggestion-groups';
import { AreaHeader } from '@/components/shell/area-header';
import { Empty } from '@/components/ui/page';
import { groupBy } from '@/lib/base/collections';
import { sortByName } from '@/lib/lineage/datasets';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { systemFinder } from '@/lib/register/evidence/proposals';
import { wordingFor } from '@/lib/register/record/wording';
import { listSuggestions } from '@/lib/register/suggestions/suggestions';

export default async function SuggestionsPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('inbox:read');
  const catalogue = await read(loadCatalogue);
  const wording = wordingFor(t, catalogue);
  const systemOf = systemFinder(catalogue);
  const { items } = await read(listSuggestions, { limit: Number.MAX_SAFE_INTEGER });
  const worded = sortByName(items.map((one) => ({ ...one.dataset, one }))).map(({ one }) => ({
    ...one,
    label: wording.term('data', one.category),
    special: Boolean(catalogue.find('data', one.category)?.special),
  }));
  const bySystem = groupBy(worded, ({ dataset }) =>
    wording.term('system', systemOf([dataset])?.id ?? dataset.namespace),
  );
  const systems = Array.from(
    bySystem,
    ([name, own]) => ({ name, tables: [...groupBy(own, (one) => one.datasetId).values()] }) as SuggestedSystem,
  );
  return (
    <>
      <AreaHeader path="/inbox/suggestions" />
      {systems.length > 0 ? (
        <SuggestionGroups systems={systems} editable={can('register:manage')} />
      ) : (
        <Empty>{t('inbox.suggestions.empty')}</Empty>
      )}
    </>
  );
}
