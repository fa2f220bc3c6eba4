import type { ReactElement, ReactNode } from 'react';
import type { Page } from '@/lib/base/page';
import { Empty, Section } from './page';
import { PageLinks } from './page-links';
import { SortableTable } from './sortable-table';

/** A column that names a property of its rows can be sorted by it. */
export type Column<Row> = [heading: string, cell: (row: Row) => ReactNode, sortBy?: keyof Row & string];

export interface TableProps<Row> {
  rows: Row[];
  columns: Column<Row>[];
  /** The buttons at the end of a row. */
  actions?(row: Row): ReactNode;
  /** False for a reader who may use none of the `actions`. */
  editable?: boolean;
  empty?: string;
  caption?: string;
  /** The order that the server gave the rows, such as "-name". Another one is then asked for in the URL. */
  sortedBy?: string;
}

/** Renders the cells where it stands, so that a row's other data stays on the server. */
export function Table<Row>(props: TableProps<Row>): ReactElement {
  const { rows, columns, actions, editable = true, empty, ...rest } = props;
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  const buttons = (row: Row): ReactElement => (
    <div className="flex flex-wrap gap-x-3 gap-y-2 sm:justify-end">{actions?.(row)}</div>
  );
  const all: Column<Row>[] = actions && editable ? [...columns, ['', buttons]] : columns;
  const rendered = rows.map((row, index) => ({
    id: (row as { id?: string }).id ?? String(index),
    cells: all.map(([, cell, sortBy]) => ({ content: cell(row), sortText: String((sortBy && row[sortBy]) ?? '') })),
  }));
  return <SortableTable {...rest} headings={all.map(([label, , sortBy]) => ({ label, sortBy }))} rows={rendered} />;
}

/** With no rows and no `empty` text, the whole section is left out. */
export function TableSection<Row>(props: TableProps<Row> & { title: string; action?: ReactNode }): ReactNode {
  const { title, action, ...table } = props;
  if (table.rows.length === 0 && !table.empty) return null;
  return (
    <Section title={title} action={action}>
      <Table {...table} />
    </Section>
  );
}

/** A cell's content with a line of small print below it. */
export function withNote(content: ReactNode, note: ReactNode): ReactElement {
  return (
    <>
      {content}
      <div className="note">{note}</div>
    </>
  );
}

export function Pager({ page, ...rest }: { page: Page<unknown>; cursorName?: string; resets?: string }): ReactNode {
  const { items, total, nextCursor } = page;
  return items.length < total && <PageLinks {...rest} shown={items.length} total={total} nextCursor={nextCursor} />;
}

/** The browser could sort only the page that it holds, so it sorts only a list that fits on one. */
export function PagedTable<Row>({ page, ...table }: Omit<TableProps<Row>, 'rows'> & { page: Page<Row> }): ReactElement {
  const sortable = table.sortedBy || page.items.length === page.total;
  const columns = sortable ? table.columns : table.columns.map(([heading, cell]): Column<Row> => [heading, cell]);
  return (
    <>
      <Table {...table} rows={page.items} columns={columns} />
      <Pager page={page} />
    </>
  );
}
