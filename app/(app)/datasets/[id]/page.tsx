import type { ReactElement } from 'react';
import type { PageInput } from '@/app/_session/visit';
import { orNotFound, titled, visit } from '@/app/_session/visit';
import { DatasetHeader } from '@/components/lineage/dataset-header';
import { Facets } from '@/components/lineage/facets';
import { FailingSteps } from '@/components/lineage/failing-steps';
import { JobLink } from '@/components/lineage/links';
import { FormDialog } from '@/components/ui/form-dialog';
import { Fact, Lines, Link, Section, Table, withQuery } from '@/components/ui/page';
import { traceFailure } from '@/lib/explore/traces';
import { getDataset, jobsOfDataset } from '@/lib/lineage/neighbours';
import { publicationDocuments } from '@/lib/lineage/published';
import { facetsOfDataset } from '@/lib/lineage/standing-facets';
import { isVeiled, veiled } from '@/lib/lineage/veil';
import { getJobs } from '@/lib/register/jobs';

export const generateMetadata = titled('label.dataset');

const JOBS_SHOWN = 50;

export default async function DatasetPage(input: PageInput): Promise<ReactElement> {
  const { store, principal, t, can } = await visit('lineage:read');
  const dataset = await orNotFound(getDataset(store, principal, (await input.params).id));
  const { id, aliases, tags, fields } = dataset;
  const [jobIds, sources] = [
    await jobsOfDataset(store, id),
    (await publicationDocuments.get(store, id))?.body.sources ?? [],
  ];
  const jobs = async (side: 'input' | 'output'): Promise<ReactElement> => {
    const all = veiled(await getJobs(store, jobIds[side]), principal);
    const more = all.length > JOBS_SHOWN ? [t('ui.shown', { shown: JOBS_SHOWN, total: all.length })] : [];
    return (
      <Lines
        lines={
          all.length > 0
            ? [...all.slice(0, JOBS_SHOWN).map((job) => <JobLink key={job.id} job={job} />), ...more]
            : ['–']
        }
      />
    );
  };
  const publish = can('lineage:edit') && !dataset.environment && (
    <FormDialog
      label={t('ui.change')}
      title={t('dataset.sources')}
      intro={t('dataset.sourcesIntro')}
      look="button-link"
      route={`PUT /datasets/${id}/sources`}
      values={{ sources }}
      fields={[{ name: 'sources', label: t('field.patterns'), kind: 'lines', hint: t('hint.patterns') }]}
    />
  );
  return (
    <>
      <DatasetHeader dataset={dataset} path="" t={t} />
      <dl>
        <Fact label={t('label.seen')}>
          {t.date(dataset.firstSeen)} – {t.date(dataset.lastSeen)}
        </Fact>
        {aliases.length > 0 && (
          <Fact label={t('dataset.aliases')}>
            <Lines
              lines={aliases.filter((alias) => !isVeiled(alias)).map((alias) => `${alias.name} · ${alias.namespace}`)}
            />
          </Fact>
        )}
        {tags.length > 0 && (
          <Fact label={t('dataset.tags')}>
            <Lines lines={tags.map((tag) => `${tag.key}: ${tag.value}${tag.field ? ` (${tag.field})` : ''}`)} />
          </Fact>
        )}
        <Fact label={t('dataset.writtenBy')}>{await jobs('output')}</Fact>
        <Fact label={t('dataset.readBy')}>{await jobs('input')}</Fact>
        <Fact label={t('dataset.sources')} action={publish}>
          {sources.join('\n') || t('dataset.anySource')}
        </Fact>
      </dl>
      <FailingSteps steps={veiled(await traceFailure(store, id), principal)} t={t} />
      <Section title={t('label.columns')}>
        <Table
          rows={fields.slice(0, 1000)}
          empty={t('dataset.noSchema')}
          columns={[
            [
              t('field.name'),
              ({ name }) => <Link href={withQuery(`/datasets/${id}/column`, { column: name })}>{name}</Link>,
            ],
            [t('label.type'), (field) => field.type],
            [t('field.description'), (field) => field.description],
          ]}
        />
      </Section>
      <Section title={t('facets.title')}>
        <Facets facets={await facetsOfDataset(store, principal, id)} t={t} />
      </Section>
    </>
  );
}
