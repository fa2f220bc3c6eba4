import { ArrowRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { visitor } from '@/app/_session/visit';
import { Lines, Link } from '@/components/ui/page';
import type { Flow } from '@/lib/register/evidence/flow';

const JOBS_SHOWN = 12;

type Named = { id: string; name: string };

export async function DataFlow({ flow, jobs }: { flow: Flow; jobs: Named[] }): Promise<ReactElement> {
  const { t, can } = await visitor();
  const names = (path: string, items: Named[]): ReactElement => {
    const line = ({ id, name }: Named): ReactNode =>
      can('lineage:read') ? <Link href={`${path}/${id}`}>{name}</Link> : name;
    return <Lines lines={items.map(line)} className="text-xs wrap-anywhere" />;
  };
  const side = (name: keyof Flow): ReactElement => (
    <div className="space-y-2">
      <h3 className="note">{t(`flow.${name}`)}</h3>
      {flow[name].map(({ system, datasets }) => (
        <details key={system} open={datasets.length < 5} className="card p-2.5">
          <summary className="font-medium wrap-anywhere">{system}</summary>
          {names('/datasets', datasets)}
        </details>
      ))}
    </div>
  );
  const arrow = <ArrowRight size={16} className="mt-9 text-quiet" />;
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)_auto_minmax(0,1fr)] items-start gap-2">
      {side('reads')}
      {arrow}
      <div className="space-y-2">
        <h3 className="note">{t('label.jobs')}</h3>
        <details open={jobs.length <= JOBS_SHOWN} className="card bg-wash p-2.5">
          <summary className="font-medium">{t('count.jobs', { count: jobs.length })}</summary>
          {names('/jobs', jobs)}
        </details>
      </div>
      {arrow}
      {side('writes')}
    </div>
  );
}
