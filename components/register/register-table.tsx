'use client';

import {
  createColumnHelper,
  createSortedRowModel,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactElement, useDeferredValue, useMemo } from 'react';
import { useT } from '@/components/ui/language';
import { Badge, Empty, Lines, Link, withQuery } from '@/components/ui/page';
import type { Translator } from '@/lib/language/translate';
import type { ActivityStatus } from '@/lib/register/documents';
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
  /** What each filter may be set to and still show the row. */
  facets: Record<'status' | 'need' | 'basis' | 'entity' | 'role', string[]>;
  /** All of its text, in lower case. */
  text: string;
}

/** The server draws no more rows than fill a screen or two. The browser adds the rest once they are shown. */
const FIRST_ROWS = 40;

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });
const helper = createColumnHelper<typeof features, RegisterRow>();

function columnsIn(t: Translator, asOf: string | null): ReturnType<typeof helper.columns> {
  const collator = new Intl.Collator(t.language, { numeric: true });
  const column = (
    id: string,
    header: string,
    sortKey: (row: RegisterRow) => string | number,
    cell: (row: RegisterRow) => ReactElement | string,
  ): ReturnType<typeof helper.display> =>
    helper.accessor((row): unknown => sortKey(row), {
      id,
      header,
      cell: ({ row }) => cell(row.original),
      sortFn: (a, b) => collator.compare(String(sortKey(a.original)), String(sortKey(b.original))),
    });
  return helper.columns([
    column(
      'name',
      t('sheet.activity'),
      (row) => row.name,
      (row) => (
        <>
          <Link className="link font-medium" href={withQuery(`/register/${row.id}`, { asOf })}>
            {row.name}
          </Link>
          <div className="note">{row.subtitle}</div>
        </>
      ),
    ),
    column(
      'basis',
      t('field.legalBasis'),
      (row) => row.bases.join(),
      (row) => <Lines lines={row.bases} />,
    ),
    column(
      'owner',
      t('field.owner'),
      (row) => row.owner,
      (row) => row.owner,
    ),
    column(
      'jobs',
      t('label.jobs'),
      (row) => row.jobs,
      (row) => (row.jobs > 0 ? t.number(row.jobs) : '–'),
    ),
    column(
      'missing',
      'Art. 30',
      (row) => row.missing.length,
      (row) => (
        <span title={row.missing.join(', ')}>
          {row.missing.length > 0 ? (
            <Badge tone="warn">{t('register.open', { count: row.missing.length })}</Badge>
          ) : (
            <Badge tone="good">{t('activity.complete')}</Badge>
          )}
        </span>
      ),
    ),
    column(
      'status',
      t('label.status'),
      (row) => t(`status.${row.status}`),
      (row) => (
        <span className="flex flex-wrap gap-1">
          <StatusBadge status={row.status} t={t} />
          {row.drift && <Badge tone="warn">{t('need.drift')}</Badge>}
        </span>
      ),
    ),
  ]);
}

export function RegisterTable({ rows }: { rows: RegisterRow[] }): ReactElement {
  const [t, query] = [useT(), useSearchParams()];
  const data = useMemo(() => {
    const words = (query.get('q') ?? '').toLowerCase().split(/\s+/);
    return rows.filter(
      ({ text, facets }) =>
        words.every((word) => text.includes(word)) &&
        Object.entries(facets).every(([name, values]) => !query.get(name) || values.includes(query.get(name) ?? '')),
    );
  }, [rows, query]);
  const [asOf, sort] = [query.get('asOf'), query.get('sort') ?? 'name'];
  const columns = useMemo(() => columnsIn(t, asOf), [t, asOf]);
  const sorting = useMemo(() => [{ id: sort.replace(/^-/, ''), desc: sort.startsWith('-') }], [sort]);
  const table = useTable({ features, columns, data, state: { sorting } });
  const shown = useDeferredValue(rows.length, FIRST_ROWS);
  const sortBy = (id: string): void =>
    history.replaceState(
      null,
      '',
      withQuery('/register', { ...Object.fromEntries(query), sort: sort === id ? `-${id}` : id }),
    );
  if (data.length === 0) return <Empty>{t('ui.noMatch')}</Empty>;
  return (
    <div className="overflow-x-auto">
      <table className="grid-table">
        <caption className="note caption-bottom pt-3 text-left">
          {t('count.activities', { count: data.length })}
        </caption>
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
          {table
            .getRowModel()
            .rows.slice(0, shown)
            .map((row) => (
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
