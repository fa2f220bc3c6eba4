import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { type SuggestedSystem, SuggestionGroups } from '@/components/inbox/suggestion-groups';
import { AreaHeader } from '@/components/shell/area-header';
import { Empty } from '@/components/ui/page';
import { Pager } from '@/components/ui/table';
import { groupBy } from '@/lib/base/collections';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { systemFinder } from '@/lib/register/evidence/proposals';
import { wordingFor } from '@/lib/register/record/wording';
import { listSuggestions } from '@/lib/register/suggestions/suggestions';

export default async function SuggestionsPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('inbox:read', input);
  const catalogue = await read(loadCatalogue);
  const wording = wordingFor(t, catalogue);
  const systemOf = systemFinder(catalogue);
  const page = await orNotFound(read(listSuggestions, { limit: 500, cursor: filters.cursor }));
  const worded = page.items.map((one) => ({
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
      <Pager page={page} />
    </>
  );
}
