import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { DatasetHeader } from '@/components/lineage/dataset-header';
import { Facets } from '@/components/lineage/facets';
import { FailingSteps } from '@/components/lineage/failing-steps';
import { ColumnLink, JobLink, tagText } from '@/components/lineage/links';
import { PersonalData } from '@/components/lineage/personal-data';
import { SPELLINGS_PER_PAGE, Spellings } from '@/components/lineage/spellings';
import { FirstLines } from '@/components/ui/first-lines';
import { Fact, Lines, Link, Section } from '@/components/ui/page';
import { ChangeDialog } from '@/components/ui/row-actions';
import { TableSection } from '@/components/ui/table';
import { traceFailure } from '@/lib/explore/traces';
import { tagsSetByPeople } from '@/lib/lineage/column-tags';
import type { Dataset } from '@/lib/lineage/datasets';
import { getDataset, jobsOfDataset } from '@/lib/lineage/graph/neighbours';
import { permittedSources } from '@/lib/lineage/graph/published';
import { listSpellings } from '@/lib/lineage/spellings';
import { facetsOfDataset } from '@/lib/lineage/standing-facets';
import { getJobs } from '@/lib/register/assignment/jobs';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { loadDatasetEvidence } from '@/lib/register/evidence/dataset-evidence';

const JOBS_SHOWN = 50;

export default async function DatasetPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('lineage:read', input);
  const dataset = await orNotFound(read(getDataset, (await input.params).id));
  const { id, tags, fields } = dataset;
  const evidence = can('inbox:read') && (await read(loadDatasetEvidence, [id])).get(id);
  const cursor = filters.spellings;
  const spellings = await orNotFound(read(listSpellings, 'dataset', id, { cursor, limit: SPELLINGS_PER_PAGE }));
  const jobIds = await read(jobsOfDataset, id);
  const sources = await read(permittedSources, id);
  const jobs = async (side: 'input' | 'output'): Promise<ReactElement> => {
    const links = (await read(getJobs, jobIds[side])).map((job) => <JobLink key={job.id} job={job} />);
    return <FirstLines lines={links.length > 0 ? links : ['–']} most={JOBS_SHOWN} />;
  };
  const tagLine = (tag: Dataset['tags'][number]): ReactElement => (
    <>
      {tagText(tag)}{' '}
      <Link className="link note" href={`/events/${tag.eventId}`}>
        {t('label.event')}
      </Link>
    </>
  );
  const set = await read(tagsSetByPeople, id);
  const tagLines = [
    ...tags.map(tagLine),
    ...set.map((tag) => `${tagText(tag)}, ${t('dataset.taggedBy', { name: tag.by })}`),
  ];
  const publish = can('lineage:edit') && !dataset.environment && (
    <ChangeDialog
      title={t('dataset.sources')}
      intro={t('dataset.sourcesIntro')}
      route="PUT /datasets/{id}/sources"
      id={id}
      values={{ sources }}
      fields={[{ name: 'sources', label: t('field.patterns'), kind: 'lines', hint: t('hint.patterns') }]}
    />
  );
  return (
    <>
      <DatasetHeader dataset={dataset} path="" />
      <dl>
        <Fact label={t('label.seen')}>{`${t.date(dataset.firstSeen)} – ${t.date(dataset.lastSeen)}`}</Fact>
        <Spellings kind="dataset" of={dataset} page={spellings} />
        {evidence && <PersonalData evidence={evidence} catalogue={await read(loadCatalogue)} />}
        <Fact label={t('dataset.tags')}>{tagLines.length > 0 && <Lines lines={tagLines} />}</Fact>
        <Fact label={t('dataset.writtenBy')}>{await jobs('output')}</Fact>
        <Fact label={t('dataset.readBy')}>{await jobs('input')}</Fact>
        <Fact label={t('dataset.sources')} action={publish}>
          {sources.join('\n') || t('dataset.anySource')}
        </Fact>
      </dl>
      <FailingSteps steps={await read(traceFailure, id)} />
      <TableSection
        title={t('label.columns')}
        rows={fields.slice(0, 1000)}
        empty={t('dataset.noSchema')}
        columns={[
          [t('field.name'), ({ name }) => <ColumnLink datasetId={id} name={name} />, 'name'],
          [t('label.type'), (field) => field.type, 'type'],
          [t('field.description'), (field) => field.description],
        ]}
      />
      <Section title={t('facets.title')}>
        <Facets facets={await read(facetsOfDataset, id)} />
      </Section>
    </>
  );
}
