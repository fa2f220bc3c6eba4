import type { ReactElement, ReactNode } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { FindingLink } from '@/components/findings/finding-links';
import { ColumnLink, DatasetLink, JobLink } from '@/components/lineage/links';
import { ActivityLink } from '@/components/register/badges';
import { FirstLines } from '@/components/ui/first-lines';
import { Empty, Lines, Link, PageHeader, Section, withQuery } from '@/components/ui/page';
import { listCases } from '@/lib/cases/read';
import { titleOf } from '@/lib/cases/wording';
import { listFindings } from '@/lib/findings/findings';
import { findColumns } from '@/lib/lineage/column-search';
import { listDatasets } from '@/lib/lineage/datasets';
import { listRuns } from '@/lib/lineage/runs';
import { listActivities } from '@/lib/register/activities/list';
import { listJobs } from '@/lib/register/assignment/jobs';
import { entryName } from '@/lib/register/catalogues/catalogue';
import { loadCatalogue } from '@/lib/register/catalogues/context';

const SHOWN = 15;

/** Lists print a name and its namespace with a space between, and get copied so. */
const asFullName = (text: string): string =>
  text.replace(/^(\S+:\/\/\S*)\s+\/?(\S+)$/, '$1/$2').replace(/^\/?(\S+)\s+(\S+:\/\/\S*)$/, '$2/$1');

export default async function SearchPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, principal, filters } = await visit('app:use', input);
  const q = (filters.q ?? '').trim();
  const filter = { q, limit: SHOWN + 1 };
  const groups: { title: string; all: string | null; lines: ReactNode[] }[] = [];
  if (q && can('register:read')) {
    const { items } = await read(listActivities, filter, t);
    const lines = items.map((activity) => <ActivityLink key={activity.id} activity={activity} />);
    groups.push({ title: t('nav.register'), all: withQuery('/register', { q }), lines });
  }
  const holds = (...texts: (string | null | undefined)[]): boolean =>
    texts.some((text) => text?.toLowerCase().includes(q.toLowerCase()));
  if (q && can('register:read')) {
    const entries = (await read(loadCatalogue)).entries.filter(({ name, nameDe }) => holds(name, nameDe));
    const lines = entries.map((entry) => (
      <Link key={entry.kind + entry.id} href={`/catalogues?kind=${entry.kind}`}>
        {entryName(entry, t.language)}
      </Link>
    ));
    groups.push({ title: t('nav.catalogues'), all: null, lines });
  }
  if (q) {
    const cases = (await read(listCases, principal)).filter((one) =>
      holds(titleOf(one, t), one.requester, one.description),
    );
    const caseLines = cases.map((one) => (
      <Link key={one.id} href={`/cases/${one.id}`}>
        {titleOf(one, t)}
      </Link>
    ));
    groups.push({ title: t('nav.cases'), all: null, lines: caseLines });
    const { items } = await read(listFindings, filter, t);
    const lines = items.map((finding) => <FindingLink key={finding.id} finding={finding} />);
    groups.push({ title: t('nav.findings'), all: withQuery('/findings', { q, status: 'all' }), lines });
  }
  if (q && can('lineage:read')) {
    const jobs = await read(listJobs, filter);
    const jobLines = jobs.items.map((job) => <JobLink key={job.id} job={job} />);
    groups.push({ title: t('label.jobs'), all: withQuery('/jobs', { q }), lines: jobLines });
    const datasets = await read(listDatasets, { ...filter, q: asFullName(q) });
    const datasetLines = datasets.items.map((dataset) => <DatasetLink key={dataset.id} dataset={dataset} />);
    groups.push({ title: t('label.datasets'), all: withQuery('/datasets', { q: asFullName(q) }), lines: datasetLines });
    const columnLines = (await read(findColumns, q)).map(({ dataset, column }) => (
      <span key={dataset.id + column}>
        <ColumnLink datasetId={dataset.id} name={column} /> <span className="note">{dataset.name}</span>
      </span>
    ));
    groups.push({ title: t('label.columns'), all: null, lines: columnLines });
    const runs = await read(listRuns, { runId: q, limit: SHOWN });
    const runLines = runs.items.map(({ id, job }) => (
      <Link key={id} href={`/runs/${id}`}>
        {t('run.title', { job: job.name })}
      </Link>
    ));
    groups.push({ title: t('label.runs'), all: '/jobs', lines: runLines });
  }
  const filled = groups.filter(({ lines }) => lines.length > 0);
  return (
    <>
      <PageHeader title={q ? t('search.title', { q }) : t('nav.search')} />
      {filled.length === 0 && <Empty>{t('search.empty')}</Empty>}
      {filled.map(({ title, all, lines }) => (
        <Section
          key={title}
          title={title}
          action={all && lines.length > SHOWN && <Link href={all}>{t('search.all')}</Link>}
        >
          <Lines lines={lines.slice(0, SHOWN)} />
          {!all && lines.length > SHOWN && (
            <details>
              <summary className="text-quiet">{t('search.all')}</summary>
              <FirstLines lines={lines.slice(SHOWN)} most={500} />
            </details>
          )}
        </Section>
      ))}
    </>
  );
}
