import type { ReactElement } from 'react';
import { momentIn, orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { DatasetHeader } from '@/components/lineage/dataset-header';
import { DatasetLink } from '@/components/lineage/links';
import { Filters } from '@/components/ui/filters';
import { Badge } from '@/components/ui/page';
import { PagedTable } from '@/components/ui/table';
import { pageOf } from '@/lib/base/page';
import { traceCopies } from '@/lib/explore/traces';
import { getDataset } from '@/lib/lineage/graph/neighbours';

const TONES = { holds: 'warn', overwritten: 'good', dropped: 'good', 'no-personal-data': 'plain' } as const;

export default async function CopiesPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('lineage:read', input);
  const dataset = await orNotFound(read(getDataset, (await input.params).id));
  const copies = read(traceCopies, dataset.id, momentIn(filters.since) && Date.parse(filters.since ?? ''));
  const page = await orNotFound(copies.then((all) => pageOf(all, { limit: 200, cursor: filters.cursor })));
  return (
    <>
      <DatasetHeader dataset={dataset} path="/copies" />
      <p className="max-w-3xl text-quiet">{t('trace.copiesLead')}</p>
      <Filters filters={[{ name: 'since', label: t('trace.erasedOn'), kind: 'date' }]} />
      <PagedTable
        page={page}
        empty={t('dataset.noEdges')}
        columns={[
          [t('dataset.distance'), (copy) => copy.distance, 'distance'],
          [
            t('label.dataset'),
            (copy) => (
              <>
                <DatasetLink dataset={copy.dataset} />{' '}
                {copy.attempted && <Badge tone="plain">{t('dataset.attempted')}</Badge>}
              </>
            ),
          ],
          [t('graph.from'), ({ via }) => via?.name],
          [t('trace.overwrittenAt'), ({ overwrittenAt }) => (overwrittenAt ? t.time(overwrittenAt) : '–')],
          [t('label.status'), ({ state }) => <Badge tone={TONES[state]}>{t(`copy.${state}`)}</Badge>, 'state'],
        ]}
      />
    </>
  );
}
