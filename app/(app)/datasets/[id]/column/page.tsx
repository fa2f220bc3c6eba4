import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { DatasetHeader } from '@/components/lineage/dataset-header';
import { ColumnLink } from '@/components/lineage/links';
import { ActionButton } from '@/components/ui/action-button';
import type { FieldOf } from '@/components/ui/field';
import { Filters } from '@/components/ui/filters';
import { FormDialog } from '@/components/ui/form-dialog';
import { plainOptions } from '@/components/ui/options';
import { Badge, ButtonLink, Empty, Fact, Lines, withQuery } from '@/components/ui/page';
import { TableSection, withNote } from '@/components/ui/table';
import { traceColumn } from '@/lib/explore/column-trace';
import { columnsOf } from '@/lib/lineage/column-spelling';
import type { ColumnTag } from '@/lib/lineage/column-tags';
import { getDataset } from '@/lib/lineage/graph/neighbours';
import { isRedacted } from '@/lib/lineage/visibility';

type Relative = Awaited<ReturnType<typeof traceColumn>>['upstream'][number];

const tagText = ({ key, value, by }: ColumnTag): string => `${key}: ${value}${by ? ` (${by})` : ''}`;

/** Whether the same values reach a relative that does not carry this tag. */
const lacks = (one: Relative, tag: ColumnTag): boolean =>
  one.differing.includes(tag.key) &&
  !one.tags.some(({ key, value }) => key === tag.key && value === tag.value) &&
  one.direct !== false &&
  !one.masked &&
  !isRedacted(one.dataset);

export default async function ColumnPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('lineage:read', input);
  const dataset = await orNotFound(read(getDataset, (await input.params).id));
  const names = (await read(columnsOf, [dataset.id])).get(dataset.id) ?? [];
  const chosen = filters.column ?? names[0];
  if (!chosen)
    return (
      <>
        <DatasetHeader dataset={dataset} path="/column" />
        <Empty>{t('dataset.noSchema')}</Empty>
      </>
    );
  const { column, tags, truncated, ...related } = await read(traceColumn, dataset, chosen);

  const keys = plainOptions(['data_category', 'masking_policy']);
  const fields: FieldOf<'POST /lineage/column-tags'>[] = [
    { name: 'key', label: t('column.key'), kind: 'suggest', required: true, options: keys },
    { name: 'value', label: t('column.value'), hint: t('column.valueHint') },
  ];
  const options = plainOptions([...new Set([chosen, ...names])]);
  const nameOf = (one: Relative): ReactElement =>
    withNote(
      one.column && <ColumnLink datasetId={one.dataset.id} name={one.column} />,
      one.dataset.name || t('graph.hidden'),
    );
  const flowOf = ({ direct, masked, unmasks }: Relative): ReactElement => (
    <>
      {t(direct === null ? 'label.unknown' : direct ? 'column.direct' : 'column.indirect')}{' '}
      {masked && <Badge tone="good">{t('column.masked')}</Badge>}{' '}
      {unmasks && <Badge tone="bad">{t('column.unmasks')}</Badge>}
    </>
  );
  const warningsOf = (one: Relative): ReactElement[] =>
    one.differing.map((key) => (
      <Badge key={key} tone="warn">
        {t(one.tags.some((tag) => tag.key === key) ? 'column.differs' : 'column.lacks', { key })}
      </Badge>
    ));
  const relatives = (direction: 'upstream' | 'downstream'): ReactElement => {
    const fixes = tags.map((tag) => {
      const columns = related[direction].flatMap((one) =>
        one.column !== null && lacks(one, tag) ? { datasetId: one.dataset.id, column: one.column } : [],
      );
      const { key, value } = tag;
      const label = t('column.apply', { tag: `${key}: ${value}`, count: columns.length });
      if (columns.length === 0) return null;
      return (
        <ActionButton key={label} label={label} route="POST /lineage/column-tags" body={{ key, value, columns }} />
      );
    });
    return (
      <TableSection
        title={t(`dataset.${direction}`)}
        action={can('lineage:edit') && fixes}
        rows={related[direction].slice(0, 500)}
        empty={t('dataset.noEdges')}
        columns={[
          [t('dataset.distance'), (one) => one.distance],
          [t('label.column'), nameOf],
          [t('column.flow'), flowOf],
          [t('dataset.tags'), (one) => <Lines lines={[...one.tags.map(tagText), ...warningsOf(one)]} />],
        ]}
      />
    );
  };
  return (
    <>
      <DatasetHeader dataset={dataset} path="/column" />
      <div className="flex flex-wrap items-end gap-4">
        <Filters filters={[{ name: 'column', label: t('label.column'), options }]} />
        <ButtonLink
          href={withQuery('/lineage', { dataset: dataset.id, trace: `${dataset.id}.${column}` })}
          label={t('column.inGraph')}
        />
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
                fields={fields}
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
