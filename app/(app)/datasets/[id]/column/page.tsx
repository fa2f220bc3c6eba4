import type { ReactElement } from 'react';
import { filtersOf, orNotFound, type PageInput, titled, visit } from '@/app/_session/visit';
import { DatasetHeader } from '@/components/lineage/dataset-header';
import { ActionButton } from '@/components/ui/action-button';
import { Filters } from '@/components/ui/filters';
import { FormDialog } from '@/components/ui/form-dialog';
import { plainOptions } from '@/components/ui/options';
import { Badge, Empty, Fact, Lines, Link, withQuery } from '@/components/ui/page';
import { TableSection } from '@/components/ui/table';
import { traceColumn } from '@/lib/explore/column-trace';
import { columnsOf } from '@/lib/lineage/column-spelling';
import type { ColumnTag } from '@/lib/lineage/column-tags';
import { getDataset } from '@/lib/lineage/graph/neighbours';
import { isRedacted } from '@/lib/lineage/visibility';

export const generateMetadata = titled('label.columns');

const tagText = ({ key, value, by }: ColumnTag): string => `${key}: ${value}${by ? ` (${by})` : ''}`;

export default async function ColumnPage(input: PageInput): Promise<ReactElement> {
  const { read, principal, t, can } = await visit('lineage:read');
  const dataset = await orNotFound(read(getDataset, principal, (await input.params).id));
  const names = (await read(columnsOf, [dataset.id])).get(dataset.id) ?? [];
  const chosen = (await filtersOf(input)).column ?? names[0];
  if (!chosen)
    return (
      <>
        <DatasetHeader dataset={dataset} path="/column" />
        <Empty>{t('dataset.noSchema')}</Empty>
      </>
    );
  const { column, tags, truncated, ...related } = await read(traceColumn, dataset, chosen);

  const relatives = (direction: 'upstream' | 'downstream'): ReactElement => {
    const fixes = tags
      .map((tag) => ({
        tag,
        lacking: related[direction].filter(
          (one) =>
            one.differing.includes(tag.key) &&
            !one.tags.some(({ key, value }) => key === tag.key && value === tag.value) &&
            one.direct !== false &&
            !one.masked &&
            !isRedacted(one.dataset),
        ),
      }))
      .filter(({ lacking }) => lacking.length > 0);
    return (
      <TableSection
        title={t(`dataset.${direction}`)}
        action={
          can('lineage:edit') &&
          fixes.map(({ tag: { key, value }, lacking }) => (
            <ActionButton
              key={key + value}
              label={t('column.apply', { tag: `${key}: ${value}`, count: lacking.length })}
              route="POST /lineage/column-tags"
              body={{
                key,
                value,
                columns: lacking.flatMap((one) =>
                  one.column === null ? [] : { datasetId: one.dataset.id, column: one.column },
                ),
              }}
            />
          ))
        }
        rows={related[direction].slice(0, 500)}
        empty={t('dataset.noEdges')}
        columns={[
          [t('dataset.distance'), (one) => one.distance],
          [
            t('label.column'),
            (one) => (
              <>
                {one.column && (
                  <Link href={withQuery(`/datasets/${one.dataset.id}/column`, { column: one.column })}>
                    {one.column}
                  </Link>
                )}
                <div className="note">{one.dataset.name || t('graph.hidden')}</div>
              </>
            ),
          ],
          [
            t('column.flow'),
            ({ direct, masked, unmasks }) => (
              <>
                {t(direct === null ? 'label.unknown' : direct ? 'column.direct' : 'column.indirect')}{' '}
                {masked && <Badge tone="good">{t('column.masked')}</Badge>}{' '}
                {unmasks && <Badge tone="bad">{t('column.unmasks')}</Badge>}
              </>
            ),
          ],
          [
            t('dataset.tags'),
            (one) => (
              <Lines
                lines={[
                  ...one.tags.map(tagText),
                  ...one.differing.map((key) => (
                    <Badge key={key} tone="warn">
                      {t(one.tags.some((tag) => tag.key === key) ? 'column.differs' : 'column.lacks', { key })}
                    </Badge>
                  )),
                ]}
              />
            ),
          ],
        ]}
      />
    );
  };
  return (
    <>
      <DatasetHeader dataset={dataset} path="/column" />
      <div className="flex flex-wrap items-end gap-4">
        <Filters
          filters={[
            {
              name: 'column',
              label: t('label.column'),
              options: plainOptions([...new Set([chosen, ...names])]),
            },
          ]}
        />
        <Link
          className="button"
          href={withQuery('/lineage', { dataset: dataset.id, trace: `${dataset.id}.${column}` })}
        >
          {t('column.inGraph')}
        </Link>
      </div>
      <dl>
        <Fact
          label={t('dataset.tags')}
          action={
            can('lineage:edit') && (
              <FormDialog
                label={t('column.tag')}
                look="button-link"
                route="POST /lineage/column-tags"
                fixed={{ columns: [{ datasetId: dataset.id, column }] }}
                fields={[
                  {
                    name: 'key',
                    label: t('column.key'),
                    kind: 'suggest',
                    required: true,
                    options: plainOptions(['data_category', 'masking_policy']),
                  },
                  { name: 'value', label: t('column.value'), hint: t('column.valueHint') },
                ]}
              />
            )
          }
        >
          {tags.map(tagText).join('\n') || '–'}
        </Fact>
      </dl>
      {relatives('upstream')}
      {relatives('downstream')}
      {truncated && <p className="note">{t('dataset.truncated')}</p>}
    </>
  );
}
