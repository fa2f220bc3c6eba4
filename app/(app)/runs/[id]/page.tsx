import { notFound } from 'next/navigation';
import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { EventFacets } from '@/components/lineage/event-facets';
import { DatasetLinks, JobLink } from '@/components/lineage/links';
import { CommitDetails, checkText, StateBadge } from '@/components/lineage/runs';
import { RelayStatus } from '@/components/sources/relay-status';
import { Fact, Lines, Link, PageHeader, Section } from '@/components/ui/page';
import { Pager, withNote } from '@/components/ui/table';
import { sortBy } from '@/lib/base/collections';
import { relayStatus } from '@/lib/connectors/relay/status';
import { listEvents } from '@/lib/evidence/read-events';
import { runKeyOf } from '@/lib/lineage/identity';
import { eventsOfRun, getRuns } from '@/lib/lineage/runs';
import { facetsOfEvent } from '@/lib/lineage/standing-facets';
import { isRedacted } from '@/lib/lineage/visibility';
import { labelOf } from '@/lib/register/record/vocabularies';

export default async function RunPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('lineage:read', input);
  const { id } = await input.params;
  const run = (await read(getRuns, [id])).find(({ job }) => !isRedacted(job)) ?? notFound();
  const [parent] = run.parent ? await read(getRuns, [runKeyOf(run.parent.job, run.parent.runId)]) : [];
  const page = await orNotFound(read(listEvents, { ...eventsOfRun(run), cursor: filters.cursor, limit: 20 }));
  const events = await Promise.all(
    sortBy(page.items, (event) => Date.parse(event.eventTime)).map(async (event) => ({
      event,
      facets: await read(facetsOfEvent, event.id),
    })),
  );
  const sql = events
    .filter(({ event }) => event.runId === run.runId)
    .flatMap(({ facets }) => facets)
    .findLast((facet) => facet.sql)?.sql;
  const basis = run.legalBasis && labelOf('legalBasis', run.legalBasis, t.language);
  const silentParent = run.parent && t('run.parentSilent', { job: run.parent.job.name });
  const time = (at: string | null): string => (at ? t.time(at) : t('label.unknown'));
  return (
    <>
      <PageHeader
        title={t('run.title', { job: run.job.name })}
        above={<JobLink job={run.job} />}
        lead={
          <>
            <StateBadge state={run.state} /> {run.runId}
          </>
        }
      />
      <dl>
        <Fact label={t('run.started')}>{time(run.startedAt)}</Fact>
        <Fact label={t('run.ended')}>{time(run.endedAt)}</Fact>
        <Fact label={t('label.error')}>{run.withheld ? t('run.withheld') : run.error && <pre>{run.error}</pre>}</Fact>
        <Fact label={t('run.failedChecks')}>
          {run.failedChecks.length > 0 && <Lines lines={run.failedChecks.map((check) => checkText(check, t))} />}
        </Fact>
        <Fact label={t('trace.user')}>{run.user}</Fact>
        <Fact label={t('field.purpose')}>{run.purpose && withNote(run.purpose, basis)}</Fact>
        <Fact label={t('label.commit')}>
          <CommitDetails provenance={run.provenance} />
        </Fact>
        <Fact label={t('job.parent')}>
          {parent ? <Link href={`/runs/${parent.id}`}>{parent.job.name}</Link> : silentParent}
        </Fact>
        <Fact label={t('flow.reads')}>
          <DatasetLinks datasets={run.inputs} none={t('job.noDatasets')} />
        </Fact>
        <Fact label={t('flow.writes')}>
          <DatasetLinks datasets={run.outputs} none={t('job.noDatasets')} />
        </Fact>
        <Fact label="SQL">{sql && <pre>{sql}</pre>}</Fact>
      </dl>
      <RelayStatus targets={await read(relayStatus, page.items, t)} />
      <Section title={t('label.events')}>
        <p className="note">{t('facets.masked')}</p>
        {events.map((one) => (
          <EventFacets key={one.event.id} {...one} />
        ))}
        <Pager page={page} />
      </Section>
    </>
  );
}
