import type { ReactElement } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { AreaHeader } from '@/components/shell/area-header';
import { Filters } from '@/components/ui/filters';
import { plainOptions } from '@/components/ui/options';
import { Badge, Empty, Notice } from '@/components/ui/page';
import { TableSection } from '@/components/ui/table';
import { HttpError } from '@/lib/base/http-error';
import { type Diff, diffLineage, listEnvironments } from '@/lib/explore/diff';
import { PRODUCTION } from '@/lib/openlineage/environment';

const SHOWN = 500;

export default async function CompareLineagePage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('lineage:read', input);
  const { a = PRODUCTION, b = PRODUCTION, aDate, bDate, map } = filters;
  const sides = { a: [a, aDate].filter(Boolean).join('@'), b: [b, bDate].filter(Boolean).join('@') };
  const options = plainOptions(await read(listEnvironments));
  const diff =
    sides.a === sides.b
      ? null
      : await read(diffLineage, { ...sides, map: map?.replaceAll(',', '\n') }).catch((error) =>
          error instanceof HttpError ? error : Promise.reject(error),
        );
  const edges = (title: string, rows: Diff['edges']): ReactElement => (
    <TableSection
      title={`${title} (${t.number(rows.length)})`}
      rows={rows.slice(0, SHOWN)}
      empty={t('diff.same')}
      columns={[
        [t('diff.only'), ({ only }) => <Badge tone={only === 'a' ? 'warn' : 'info'}>{sides[only]}</Badge>],
        [t('graph.from'), ({ from }) => from],
        [t('graph.to'), ({ to }) => to],
      ]}
    />
  );
  return (
    <>
      <AreaHeader path="/lineage/compare" />
      <Filters
        filters={[
          { name: 'a', label: `${t('label.environment')} A`, options },
          { name: 'aDate', label: `${t('label.asOf')} A`, kind: 'date' },
          { name: 'b', label: `${t('label.environment')} B`, options },
          { name: 'bDate', label: `${t('label.asOf')} B`, kind: 'date' },
          { name: 'map', label: t('diff.map'), kind: 'search' },
        ]}
      />
      {diff === null && <Empty>{t('diff.choose')}</Empty>}
      {diff instanceof HttpError && <Notice tone="warn">{t.say(diff.reason)}</Notice>}
      {diff && !(diff instanceof HttpError) && (
        <div className="space-y-6 wrap-anywhere">
          {edges(t('diff.edges'), diff.edges)}
          <TableSection
            title={`${t('label.columns')} (${t.number(diff.columns.length)})`}
            rows={diff.columns.slice(0, SHOWN)}
            empty={t('diff.same')}
            columns={[
              [t('label.dataset'), (one) => one.dataset],
              [t('label.column'), (one) => one.column],
              [sides.a, (one) => one.a ?? '–'],
              [sides.b, (one) => one.b ?? '–'],
            ]}
          />
          {edges(t('diff.columnEdges'), diff.columnEdges)}
        </div>
      )}
    </>
  );
}
