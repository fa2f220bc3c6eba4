import { notFound } from 'next/navigation';
import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { FindingLinks } from '@/components/findings/finding-links';
import { SortDialog } from '@/components/inbox/sort-dialog';
import { Facets } from '@/components/lineage/facets';
import { DatasetLinks, JobLink } from '@/components/lineage/links';
import { RunTable } from '@/components/lineage/runs';
import { SPELLINGS_PER_PAGE, Spellings } from '@/components/lineage/spellings';
import { ActivityLink } from '@/components/register/badges';
import { activityOptions } from '@/components/register/form-fields';
import { ActionButton } from '@/components/ui/action-button';
import { dotted, Fact, Link, PageHeader, Section } from '@/components/ui/page';
import { Pager } from '@/components/ui/table';
import { findFindings } from '@/lib/findings/findings';
import { datasetsOfJob } from '@/lib/lineage/graph/neighbours';
import { jobIdOf } from '@/lib/lineage/identity';
import { findJobId, listRuns } from '@/lib/lineage/runs';
import { listSpellings } from '@/lib/lineage/spellings';
import { facetsOfJob } from '@/lib/lineage/standing-facets';
import { isRedacted } from '@/lib/lineage/visibility';
import { activityNames } from '@/lib/register/activities/names';
import { getJobs } from '@/lib/register/assignment/jobs';

export default async function JobPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('lineage:read', input);
  const id = await read(findJobId, (await input.params).id);
  const job = (await read(getJobs, [id])).find((one) => !isRedacted(one)) ?? notFound();
  const activities = await read(activityNames);
  const datasets = await read(datasetsOfJob, id);
  const runs = await read(listRuns, { jobId: id, cursor: filters.cursor, limit: 25 });
  const spellings = await orNotFound(
    read(listSpellings, 'job', id, { cursor: filters.spellings, limit: SPELLINGS_PER_PAGE }),
  );
  const findings = await read(findFindings, { ownerId: [id] }, t);
  const parentReports = job.parent !== null && (await read(getJobs, [jobIdOf(job.parent)])).length > 0;
  return (
    <>
      <PageHeader
        title={job.name}
        above={<Link href="/jobs">{t('label.jobs')}</Link>}
        lead={dotted(job.namespace, job.integration, job.environment)}
      >
        {can('register:manage') && job.placedBy === 'person' && (
          <ActionButton label={t('job.release')} route="POST /assignments/release" body={{ jobIds: [id] }} />
        )}
        {can('register:manage') && !job.environment && (
          <SortDialog label={t('inbox.assign')} activities={activityOptions(activities)} jobIds={[id]} />
        )}
      </PageHeader>
      <dl>
        <Fact label={t('sheet.activity')}>
          <ActivityLink
            activity={activities.get(job.activityId ?? '')}
            none={t(job.outOfScope ? 'inbox.excluded' : job.placedBy ? 'job.needsNone' : 'job.unassigned')}
          />
          {job.placedBy && <div className="note">{t(`placedBy.${job.placedBy}`)}</div>}
        </Fact>
        <Fact label={t('job.parent')}>{job.parent && <JobLink job={job.parent} reported={parentReports} />}</Fact>
        <Fact label={t('label.seen')}>{`${t.date(job.firstSeen)} – ${t.date(job.lastSeen)}`}</Fact>
        <Spellings kind="job" of={job} page={spellings} />
        <Fact label={t('flow.reads')}>
          <DatasetLinks datasets={datasets.input} none={t('job.noDatasets')} />
        </Fact>
        <Fact label={t('flow.writes')}>
          <DatasetLinks datasets={datasets.output} none={t('job.noDatasets')} />
        </Fact>
      </dl>
      <FindingLinks findings={findings.filter(({ status }) => status !== 'closed')} />
      <Section title={t('label.runs')}>
        <RunTable runs={runs.items} />
        <Pager page={runs} />
      </Section>
      <Section title={t('facets.title')}>
        <Facets facets={await read(facetsOfJob, id)} />
      </Section>
    </>
  );
}
