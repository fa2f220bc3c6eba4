import type { ReactElement } from 'react';
import { filtersOf, orNotFound, type PageInput, titled, visit } from '@/app/_session/visit';
import { Facets } from '@/components/lineage/facets';
import { DatasetLink, JobLink } from '@/components/lineage/links';
import { Filters } from '@/components/ui/filters';
import { Badge, Fact, Lines, Link, PageHeader, Section, Table } from '@/components/ui/page';
import { queryGraph } from '@/lib/lineage/graph';
import { getDataset, jobsOfDataset } from '@/lib/lineage/neighbours';
import { facetsOfDataset } from '@/lib/lineage/standing-facets';
import { getJobs } from '@/lib/register/jobs';

export const generateMetadata = titled('label.dataset');

const [DEPTH, EDGES_SHOWN] = [5, 100];

export default async function DatasetPage(input: PageInput): Promise<ReactElement> {
  const { store, t } = await visit('lineage:read');
  const { column } = await filtersOf(input);
  const dataset = await orNotFound(getDataset(store, (await input.params).id));
  const { id, namespace, name, aliases, tags, fields } = dataset;
  const jobIds = await jobsOfDataset(store, id);
  const jobs = async (side: 'input' | 'output'): Promise<ReactElement> => (
    <Lines
      lines={
        jobIds[side].length > 0
          ? (await getJobs(store, jobIds[side])).map((job) => <JobLink key={job.id} job={job} />)
          : ['–']
      }
    />
  );
  const edges = async (direction: 'upstream' | 'downstream'): Promise<ReactElement> => {
    const graph = await queryGraph(store, { namespace, name, direction, depth: DEPTH, column });
    const far = direction === 'upstream' ? 'from' : 'to';
    return (
      <Section title={t(`dataset.${direction}`)}>
        <Table
          rows={graph.edges.slice(0, EDGES_SHOWN)}
          empty={t('dataset.noEdges')}
          columns={[
            [t('dataset.distance'), (edge) => edge.distance],
            [
              t('label.dataset'),
              (edge) => (
                <>
                  <DatasetLink dataset={edge[far]} />
                  <div>{edge[far].column}</div>
                </>
              ),
            ],
            [t('label.job'), (edge) => edge.job && <JobLink job={edge.job} />],
            [
              t('label.runs'),
              (edge) => (
                <>
                  {t.number(edge.runs)} {edge.attempted && <Badge tone="warn">{t('dataset.attempted')}</Badge>}
                </>
              ),
            ],
          ]}
        />
        {(graph.truncated || graph.edges.length > EDGES_SHOWN) && <p className="note">{t('dataset.truncated')}</p>}
      </Section>
    );
  };
  return (
    <>
      <PageHeader title={name} above={<Link href="/datasets">{t('label.datasets')}</Link>} lead={namespace} />
      <dl>
        <Fact label={t('label.seen')}>
          {t.date(dataset.firstSeen)} – {t.date(dataset.lastSeen)}
        </Fact>
        {aliases.length > 0 && (
          <Fact label={t('dataset.aliases')}>
            <Lines lines={aliases.map((alias) => `${alias.name} · ${alias.namespace}`)} />
          </Fact>
        )}
        {tags.length > 0 && (
          <Fact label={t('dataset.tags')}>
            <Lines lines={tags.map((tag) => `${tag.key}: ${tag.value}${tag.field ? ` (${tag.field})` : ''}`)} />
          </Fact>
        )}
        <Fact label={t('dataset.writtenBy')}>{await jobs('output')}</Fact>
        <Fact label={t('dataset.readBy')}>{await jobs('input')}</Fact>
      </dl>
      {fields.length > 0 && (
        <Filters
          filters={[
            {
              name: 'column',
              label: t('dataset.trace'),
              blank: t('dataset.whole'),
              options: fields.map((field) => ({ value: field.name, label: field.name })),
            },
          ]}
        />
      )}
      {await edges('upstream')}
      {await edges('downstream')}
      <Section title={t('label.columns')}>
        <Table
          rows={fields}
          empty={t('dataset.noSchema')}
          columns={[
            [t('field.name'), (field) => field.name],
            [t('label.type'), (field) => field.type],
            [t('field.description'), (field) => field.description],
          ]}
        />
      </Section>
      <Section title={t('facets.title')}>
        <Facets facets={await facetsOfDataset(store, id)} t={t} />
      </Section>
    </>
  );
}
