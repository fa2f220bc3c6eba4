import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { Lines, Link, withQuery } from '@/components/ui/page';
import { identifyDataset, jobIdOf } from '@/lib/lineage/identity';
import type { Tag } from '@/lib/openlineage/event';
import type { Name } from '@/lib/openlineage/naming';

/** With no `href`, or for a reader who may not follow it, only the name is shown. */
async function Named({ href, namespace, name }: Name & { href: string | null }): Promise<ReactElement> {
  const { can } = await visitor();
  // A hidden one has no name.
  if (name === '') return <span className="text-quiet">•••</span>;
  return (
    <>
      {' '}
      {href && can('lineage:read') ? <Link href={href}>{name}</Link> : name} <span className="note">{namespace}</span>
    </>
  );
}

export function JobLink({ job, reported = true }: { job: Name; reported?: boolean }): ReactElement {
  return <Named {...job} href={reported ? `/jobs/${jobIdOf(job)}` : null} />;
}

export function DatasetLink({ dataset }: { dataset: Name }): ReactElement {
  return <Named {...dataset} href={`/datasets/${identifyDataset(dataset).id}`} />;
}

export function ColumnLink({ datasetId, name }: { datasetId: string; name: string }): ReactElement {
  return <Link href={withQuery(`/datasets/${datasetId}/column`, { column: name })}>{name}</Link>;
}

export function tagText({ key, value, field }: Tag): string {
  return `${key}: ${value}${field ? ` (${field})` : ''}`;
}

export function DatasetLinks({ datasets, none }: { datasets: Name[]; none?: string }): ReactElement {
  if (datasets.length === 0) return <span className="text-quiet">{none}</span>;
  return <Lines lines={datasets.map((dataset, index) => <DatasetLink key={String(index)} dataset={dataset} />)} />;
}
