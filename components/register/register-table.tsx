'use client';

import { createColumnHelper, rowSortingFeature, tableFeatures, useTable } from '@tanstack/react-table';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useRouter, useSearchParams } from 'next/navigation';
import { type ReactElement, useMemo } from 'react';
import { useT } from '@/components/ui/language';
import { Badge, Lines, Link, withQuery } from '@/components/ui/page';
import type { Translator } from '@/lib/language/translate';
import type { ActivityStatus } from '@/lib/register/record/documents';
import { StatusBadge } from './badges';

export interface RegisterRow {
  id: string;
  name: string;
  subtitle: string;
  status: ActivityStatus;
  bases: string[];
  owner: string;
  jobs: number;
  missing: string[];
  drift: boolean;
}

const features = tableFeatures({ rowSortingFeature });
const helper = createColumnHelper<typeof features, RegisterRow>();

function columnsIn(t: Translator, asOf: string | null): ReturnType<typeof helper.columns> {
  const column = (
    id: string,
    header: string,
    cell: (row: RegisterRow) => ReactElement | string,
  ): ReturnType<typeof helper.display> =>
    helper.accessor((row): unknown => row.id, {
      id,
      header,
      cell: ({ row }) => cell(row.original),
    });
  return helper.columns([
    column('name', t('sheet.activity'), (row) => (
      <>
        <Link className="link font-medium" href={withQuery(`/register/${row.id}`, { asOf })}>
          {row.name}
        </Link>
        <div className="note">{row.subtitle}</div>
      </>
    )),
    column('basis', t('field.legalBasis'), (row) => <Lines lines={row.bases} />),
    column('owner', t('field.owner'), (row) => row.owner),
    column('jobs', t('label.jobs'), (row) => (row.jobs > 0 ? t.number(row.jobs) : '–')),
    column('missing', 'Art. 30', (row) => (
      <span title={row.missing.join(', ')}>
        {row.missing.length > 0 ? (
          <Badge tone="warn">{t('register.open', { count: row.missing.length })}</Badge>
        ) : (
          <Badge tone="good">{t('activity.complete')}</Badge>
        )}
      </span>
    )),
    column('status', t('label.status'), (row) => (
      <span className="flex flex-wrap gap-1">
        <StatusBadge status={row.status} t={t} />
        {row.drift && <Badge tone="warn">{t('need.drift')}</Badge>}
      </span>
    )),
  ]);
}

export function RegisterTable({ rows, total }: { rows: RegisterRow[]; total: number }): ReactElement {
  const t = useT();
  const router = useRouter();
  const query = useSearchParams();
  const asOf = query.get('asOf');
  const sort = query.get('sort') ?? 'name';
  const columns = useMemo(() => columnsIn(t, asOf), [t, asOf]);
  const sorting = useMemo(() => [{ id: sort.replace(/^-/, ''), desc: sort.startsWith('-') }], [sort]);
  const table = useTable({ features, columns, data: rows, manualSorting: true, state: { sorting } });
  const sortBy = (id: string): void =>
    router.replace(
      withQuery('/register', { ...Object.fromEntries(query), cursor: null, sort: sort === id ? `-${id}` : id }),
      { scroll: false },
    );
  return (
    <div className="overflow-x-auto">
      <table className="grid-table">
        <caption className="note caption-bottom pt-3 text-left">{t('count.activities', { count: total })}</caption>
        <thead>
          <tr>
            {table.getFlatHeaders().map((header) => {
              const sorted = header.column.getIsSorted();
              return (
                <th key={header.id} scope="col" aria-sort={sorted ? `${sorted}ending` : undefined}>
                  <button
                    type="button"
                    className="inline-flex min-h-6 items-center gap-1 text-left hover:text-ink"
                    onClick={() => sortBy(header.id)}
                  >
                    <table.FlexRender header={header} />
                    {sorted && (sorted === 'asc' ? <ArrowUp size={12} /> : <ArrowDown size={12} />)}
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {table.getRowModel().rows.map((row) => (
            <tr key={row.original.id}>
              {row.getAllCells().map((cell) => (
                <td key={cell.id}>
                  <table.FlexRender cell={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
