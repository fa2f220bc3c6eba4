import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { InboxHeader } from '@/components/inbox/inbox-header';
import { SuggestionGroups } from '@/components/inbox/suggestion-groups';
import { Empty } from '@/components/ui/page';
import { groupBy } from '@/lib/base/collections';
import { loadCatalogue } from '@/lib/register/context';
import { listSuggestions } from '@/lib/register/suggestions/suggestions';
import { wordingFor } from '@/lib/register/wording';

export const generateMetadata = titled('inbox.suggestions');

export default async function SuggestionsPage(): Promise<ReactElement> {
  const { store, t, can } = await visit('inbox:read');
  const wording = wordingFor(t, await loadCatalogue(store));
  const groups = Array.from(
    groupBy(await listSuggestions(store), (one) => wording.term('data', one.category)),
    ([category, suggestions]) => ({ category, suggestions }),
  );
  return (
    <>
      <InboxHeader tab="suggestions" t={t} />
      {groups.length > 0 ? (
        <SuggestionGroups groups={groups} editable={can('register:manage')} />
      ) : (
        <Empty>{t('inbox.suggestions.empty')}</Empty>
      )}
    </>
  );
}
