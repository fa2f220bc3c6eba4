import { notFound, redirect } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import { momentIn, orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { DrawingView } from '@/components/explore/drawing-view';
import { DatasetFacts, EdgeFacts, GroupMembers, Panel } from '@/components/explore/panels';
import { DatasetHeader } from '@/components/lineage/dataset-header';
import { Filters } from '@/components/ui/filters';
import { HttpError } from '@/lib/base/http-error';
import { describeEdge } from '@/lib/explore/edge-detail';
import { drawGraph } from '@/lib/explore/graph-drawing';
import { viewQuery, viewSchema } from '@/lib/explore/view';
import { tagsSetByPeople } from '@/lib/lineage/column-tags';
import { resolveDatasets } from '@/lib/lineage/datasets';
import { getDataset } from '@/lib/lineage/graph/neighbours';
import { activityNames } from '@/lib/register/activities/names';

export default async function GraphPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('lineage:read', input);
  if (!filters.dataset) redirect('/datasets');
  const view = viewSchema.safeParse(filters).data ?? notFound();
  const dataset = await orNotFound(read(getDataset, view.dataset));
  if (dataset.id !== view.dataset) redirect(`/lineage${viewQuery(view, { dataset: dataset.id })}`);
  const drawing = await orNotFound(read(drawGraph, view, t));
  const suffix = filters.as === 'table' ? '&as=table' : '';

  async function panelFor(key: string): Promise<[title: string, content: ReactNode]> {
    const group = drawing.groups.get(key);
    const [from = '', to] = key.split('.');
    if (group) {
      const members = await read(async (store) => group.members.map(await resolveDatasets(store, group.members)));
      return [
        t('count.datasets', { count: members.length }),
        <GroupMembers key={key} step={key} members={members} view={view} suffix={suffix} />,
      ];
    }
    const shown = await read(getDataset, from);
    if (!to)
      return [shown.name, <DatasetFacts key={key} dataset={shown} set={await read(tagsSetByPeople, shown.id)} />];
    const edges = await read(describeEdge, from, to, momentIn(view.asOf));
    const activities = await read(activityNames);
    return [
      `${shown.name} → ${(await read(getDataset, to)).name}`,
      edges.map((edge, index) => <EdgeFacts key={String(index)} edge={edge} activities={activities} />),
    ];
  }
  // A group that was folded away meanwhile has no panel.
  const panel = view.panel
    ? await panelFor(view.panel).catch((error) => (error instanceof HttpError ? null : Promise.reject(error)))
    : null;
  return (
    <>
      <DatasetHeader dataset={dataset} path="/graph">
        <Filters filters={[{ name: 'asOf', label: t('label.asOf'), kind: 'date' }]} />
      </DatasetHeader>
      <DrawingView
        drawing={drawing}
        query={viewQuery(view)}
        svg="/lineage/graph.svg"
        legend={t('graph.legend')}
        asTable={suffix !== ''}
        selected={view.panel}
      >
        {panel && (
          <Panel title={panel[0]} close={viewQuery(view, { panel: undefined }) + suffix}>
            {panel[1]}
          </Panel>
        )}
      </DrawingView>
    </>
  );
}
