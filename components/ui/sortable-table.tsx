'use client';

import { createSortedRowModel, type Row, rowSortingFeature, tableFeatures, useTable } from '@tanstack/react-table';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { useT } from './language';
import { useChangeQuery } from './use-query';

interface RenderedRow {
  id: string;
  cells: { content: ReactNode; sortText: string }[];
}

interface Props {
  headings: { label: string; sortBy?: string }[];
  rows: RenderedRow[];
  caption?: string;
  sortedBy?: string;
}

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });
type TableRow = Row<typeof features, RenderedRow>;

/** The browser's half of `Table`. */
export function SortableTable({ headings, rows, caption, sortedBy }: Props): ReactElement {
  const { language } = useT();
  const changeQuery = useChangeQuery();
  const [chosen, choose] = useState('');
  const sort = sortedBy ?? chosen;
  const sorting = useMemo(() => (sort ? [{ id: sort.replace(/^-/, ''), desc: sort.startsWith('-') }] : []), [sort]);
  const columns = useMemo(() => {
    const { compare } = new Intl.Collator(language, { numeric: true });
    return headings.map(({ sortBy }, index) => ({
      id: sortBy ?? String(index),
      accessorFn: (row: RenderedRow) => row.cells[index]?.sortText,
      sortFn: (a: TableRow, b: TableRow, id: string) => compare(a.getValue(id), b.getValue(id)),
    }));
  }, [headings, language]);
  const table = useTable({ features, columns, data: rows, manualSorting: Boolean(sortedBy), state: { sorting } });
  const toggle = (id: string): void => {
    const next = sort === id ? `-${id}` : id;
    if (sortedBy) changeQuery({ sort: next });
    else choose(next);
  };
  const header = ({ label, sortBy }: Props['headings'][number]): ReactElement => {
    if (!label) return <td key={label} />;
    const sorted = sortBy && table.getColumn(sortBy)?.getIsSorted();
    return (
      <th key={label} scope="col" aria-sort={sorted ? `${sorted}ending` : undefined}>
        {sortBy ? (
          <button type="button" onClick={() => toggle(sortBy)}>
            {label}
            {sorted && (sorted === 'asc' ? <ArrowUp size={12} /> : <ArrowDown size={12} />)}
          </button>
        ) : (
          label
        )}
      </th>
    );
  };
  return (
    <div className="relative overflow-x-auto">
      <table className="grid-table stacking">
        {caption && <caption className="note caption-bottom pt-3 text-left">{caption}</caption>}
        <thead>
          <tr>{headings.map(header)}</tr>
        </thead>
        <tbody>
          {table.getRowModel().rows.map(({ original: { id, cells } }) => (
            <tr key={id}>
              {cells.map(({ content }, index) => (
                <td key={String(index)} data-label={headings[index]?.label || undefined}>
                  {content}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
