import type { ReactElement, ReactNode } from 'react';
import { filtersOf, type PageInput, titled, visit } from '@/app/_session/visit';
import { DatasetLink, JobLink } from '@/components/lineage/links';
import { ActivityLink } from '@/components/register/badges';
import { Empty, Lines, Link, PageHeader, Section, withQuery } from '@/components/ui/page';
import { listFindings } from '@/lib/findings/findings';
import { listDatasets } from '@/lib/lineage/datasets';
import { listRuns } from '@/lib/lineage/runs';
import { withVisibility } from '@/lib/lineage/visibility';
import { listActivities } from '@/lib/register/activities/list';
import { listJobs } from '@/lib/register/assignment/jobs';

export const generateMetadata = titled('nav.search');

const SHOWN = 15;

export default async function SearchPage(input: PageInput): Promise<ReactElement> {
  const { read, principal, t, can } = await visit('app:use');
  const q = ((await filtersOf(input)).q ?? '').trim();
  const groups: [title: string, path: string, lines: ReactNode[]][] = [];
  if (q && can('register:read')) {
    const { items } = await read(listActivities, { q, limit: SHOWN + 1 }, t);
    groups.push([
      t('nav.register'),
      withQuery('/register', { q }),
      items.map((row) => <ActivityLink key={row.id} activity={row} />),
    ]);
  }
  const findings = q
    ? (await read((store) => listFindings({ store, principal, t }, { q, limit: SHOWN + 1 }))).items
    : [];
  groups.push([
    t('nav.findings'),
    withQuery('/findings', { q, status: 'all' }),
    findings.map((one) => (
      <Link key={one.id} href={`/findings?id=${one.id}`}>
        {one.headline}
      </Link>
    )),
  ]);
  if (q && can('lineage:read')) {
    const filter = { q, limit: SHOWN + 1 };
    groups.push(
      [
        t('label.jobs'),
        withQuery('/jobs', { q }),
        (await read(async (store) => listJobs(store, await withVisibility(store, principal, filter)))).items.map(
          (job) => <JobLink key={job.id} job={job} />,
        ),
      ],
      [
        t('label.datasets'),
        withQuery('/datasets', { q }),
        (await read(async (store) => listDatasets(store, await withVisibility(store, principal, filter)))).items.map(
          (one) => <DatasetLink key={one.id} dataset={one} />,
        ),
      ],
      [
        t('label.runs'),
        '/jobs',
        (await read(listRuns, { runId: q, limit: SHOWN })).items.map((run) => (
          <Link key={run.id} href={`/runs/${run.id}`}>
            {t('run.title', { job: run.job.name })}
          </Link>
        )),
      ],
    );
  }
  const filled = groups.filter(([, , lines]) => lines.length > 0);
  return (
    <>
      <PageHeader title={q ? t('search.title', { q }) : t('nav.search')} />
      {filled.length === 0 && <Empty>{t('search.empty')}</Empty>}
      {filled.map(([title, path, lines]) => (
        <Section key={title} title={title} action={lines.length > SHOWN && <Link href={path}>{t('search.all')}</Link>}>
          <Lines lines={lines.slice(0, SHOWN)} />
        </Section>
      ))}
    </>
  );
}
