import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { EventFacets } from '@/components/lineage/event-facets';
import { JobLink } from '@/components/lineage/links';
import { Fact, Link, PageHeader } from '@/components/ui/page';
import { getEvent } from '@/lib/evidence/read-events';
import { runKeyOf } from '@/lib/lineage/identity';
import { facetsOfEvent } from '@/lib/lineage/standing-facets';

export default async function EventPage({ params }: PageInput): Promise<ReactElement> {
  const { read, t } = await visit('lineage:read');
  const event = await orNotFound(read(getEvent, (await params).id));
  const { id, job, runId } = event;
  return (
    <>
      <PageHeader title={`${t('label.event')}, ${t.time(event.eventTime)}`} lead={t('facets.masked')} />
      <dl>
        <Fact label={t('label.job')}>{job && <JobLink job={job} />}</Fact>
        <Fact label={t('label.run')}>
          {job && runId && <Link href={`/runs/${runKeyOf(job, runId)}`}>{t('run.title', { job: job.name })}</Link>}
        </Fact>
        <Fact label={t('event.received')}>
          {t('event.position', { time: t.time(event.receivedAt), index: event.index })}
        </Fact>
        <Fact label="SHA-256">
          <code className="wrap-anywhere">{id}</code>
        </Fact>
      </dl>
      <EventFacets event={event} facets={await read(facetsOfEvent, id)} />
    </>
  );
}
