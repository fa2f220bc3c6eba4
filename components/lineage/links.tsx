import type { ReactElement } from 'react';
import { Link } from '@/components/ui/page';
import { identifyDataset, jobIdOf } from '@/lib/lineage/identity';
import type { Name } from '@/lib/openlineage/naming';

function Named({
  href,
  name: { namespace, name },
  linked,
}: {
  href: string;
  name: Name;
  linked: boolean;
}): ReactElement {
  // A hidden one has no name.
  if (name === '') return <span className="text-quiet">•••</span>;
  return (
    <>
      {' '}
      {linked ? <Link href={href}>{name}</Link> : name} <span className="note">{namespace}</span>
    </>
  );
}

export function JobLink({ job, linked = true }: { job: Name; linked?: boolean }): ReactElement {
  return <Named href={`/jobs/${jobIdOf(job)}`} name={job} linked={linked} />;
}

export function DatasetLink({ dataset, linked = true }: { dataset: Name; linked?: boolean }): ReactElement {
  return <Named href={`/datasets/${identifyDataset(dataset).id}`} name={dataset} linked={linked} />;
}

export function DatasetLinks({ datasets, none }: { datasets: Name[]; none: string }): ReactElement {
  if (datasets.length === 0) return <span className="text-quiet">{none}</span>;
  return (
    <ul className="space-y-0.5">
      {datasets.map((dataset, index) => (
        <li key={String(index)}>
          <DatasetLink dataset={dataset} />
        </li>
      ))}
    </ul>
  );
}
