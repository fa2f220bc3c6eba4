import type { ReactElement, ReactNode } from 'react';
import { translator } from '@/app/_session/visit';
import { ColumnLink, JobLink, tagText } from '@/components/lineage/links';
import { CommitDetails, StateBadge } from '@/components/lineage/runs';
import { ActivityLink } from '@/components/register/badges';
import { Lines, Link } from '@/components/ui/page';
import type { EdgeDetail } from '@/lib/explore/edge-detail';
import { type View, viewQuery } from '@/lib/explore/view';
import { type Dataset, sortByName } from '@/lib/lineage/datasets';
import type { Identified } from '@/lib/lineage/identity';
import type { Tag } from '@/lib/openlineage/event';
import type { ActivityName } from '@/lib/register/activities/names';
import { labelOf } from '@/lib/register/record/vocabularies';

function Item({ label, children }: { label: string; children: ReactNode }): ReactElement | null {
  return children ? (
    <div>
      <dt className="note">{label}</dt>
      <dd className="space-y-1 whitespace-pre-line wrap-anywhere">{children}</dd>
    </div>
  ) : null;
}

interface PanelProps {
  title: string;
  close: string;
  children: ReactNode;
}

export async function Panel({ title, close, children }: PanelProps): Promise<ReactElement> {
  const t = await translator();
  return (
    <aside aria-label={title} className="card shrink-0 space-y-3 overflow-y-auto lg:max-h-[68vh] lg:w-80">
      <div className="flex items-start justify-between gap-3">
        <h2 className="font-semibold wrap-anywhere">{title}</h2>
        <Link href={close} scroll={false} className="button-link">
          {t('ui.close')}
        </Link>
      </div>
      {children}
    </aside>
  );
}

interface EdgeFactsProps {
  edge: EdgeDetail;
  activities: Map<string, ActivityName>;
}

export async function EdgeFacts({ edge, activities }: EdgeFactsProps): Promise<ReactElement> {
  const t = await translator();
  const { job, purpose, legalBasis, owners, sql, runs } = edge;
  const latest = runs[0];
  const unknown = t('label.unknown');
  return (
    <dl className="space-y-2.5 border-t border-rule pt-3">
      <Item label={t('label.job')}>{job && <JobLink job={job} />}</Item>
      <Item label={t('sheet.activity')}>
        <ActivityLink activity={activities.get(edge.activityId ?? '')} none={t('job.unassigned')} />
      </Item>
      <Item label={t('field.purpose')}>{purpose ?? unknown}</Item>
      <Item label={t('field.legalBasis')}>{legalBasis ? labelOf('legalBasis', legalBasis, t.language) : unknown}</Item>
      <Item label={t('job.parent')}>{latest?.parent?.job.name}</Item>
      <Item label={t('field.owner')}>{owners.join(', ') || unknown}</Item>
      <Item label={t('label.commit')}>{latest && <CommitDetails provenance={latest.provenance} />}</Item>
      <Item label="SQL">{sql && <pre>{sql}</pre>}</Item>
      <Item label={t('label.runs')}>
        {edge.declared
          ? t('graph.declaredOn', { date: t.date(edge.lastSeen) })
          : `${t.number(edge.totalRuns)}, ${t('count.failed', { count: edge.failedRuns })}`}
        <Lines
          lines={runs.map((run) => (
            <span key={run.id}>
              <Link href={`/runs/${run.id}`}>{t.time(run.startedAt ?? run.lastEventAt)}</Link>{' '}
              <StateBadge state={run.state} />
            </span>
          ))}
        />
      </Item>
    </dl>
  );
}

export async function DatasetFacts({ dataset, set }: { dataset: Dataset; set: Tag[] }): Promise<ReactElement> {
  const { id, namespace, tags, fields, lastSeen } = dataset;
  const columns = fields.slice(0, 1000).map(({ name }) => <ColumnLink key={name} datasetId={id} name={name} />);
  const t = await translator();
  return (
    <>
      <p className="flex gap-4">
        <Link href={`/datasets/${id}`}>{t('ui.open')}</Link>
        <Link href={`?dataset=${id}`}>{t('graph.startHere')}</Link>
      </p>
      <dl className="space-y-2.5">
        <Item label={t('label.namespace')}>{namespace}</Item>
        <Item label={t('label.lastSeen')}>{t.time(lastSeen)}</Item>
        <Item label={t('dataset.tags')}>{[...tags, ...set].map(tagText).join('\n')}</Item>
        <Item label={t('label.columns')}>{columns.length > 0 && <Lines lines={columns} />}</Item>
      </dl>
    </>
  );
}

interface GroupMembersProps {
  step: string;
  members: Identified[];
  view: View;
  suffix: string;
}

export async function GroupMembers({ step, members, view, suffix }: GroupMembersProps): Promise<ReactElement> {
  const t = await translator();
  const taking = (key: string): string => viewQuery(view, { unfold: [...view.unfold, key], panel: undefined }) + suffix;
  const member = ({ id, name }: Identified): ReactNode =>
    name ? (
      <Link href={taking(id)} scroll={false}>
        {name}
      </Link>
    ) : (
      t('graph.hidden')
    );
  return (
    <>
      <Link href={taking(step)} scroll={false} className="button">
        {t('graph.unfoldAll')}
      </Link>
      <Lines lines={sortByName(members).slice(0, 500).map(member)} />
    </>
  );
}
