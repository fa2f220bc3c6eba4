import { Document, Page, renderToBuffer, type Styles, Text, View } from '@react-pdf/renderer';
import type { ReactElement, ReactNode } from 'react';
import { FAMILY, printable } from './typeface';

export const COLOURS = {
  ink: '#1a1f2b',
  quiet: '#5b6474',
  rule: '#d3d8e0',
  accent: '#27478c',
  warn: '#9a4a06',
  wash: '#f3f5f8',
};
export const MARGIN = 56;

type Style = Styles[string];

interface WordsProps {
  children: string;
  style?: Style;
  size?: number;
  colour?: string;
  bold?: boolean;
}

/** All text goes through here, so that none reaches the page with a missing glyph. */
export function Words({ children, style, size = 9, colour = COLOURS.ink, bold }: WordsProps): ReactElement {
  const { text, families } = printable(children);
  const type = { fontFamily: families, fontSize: size, fontWeight: bold ? 600 : 400, lineHeight: 1.4 };
  return <Text style={{ ...type, color: colour, ...style }}>{text}</Text>;
}

const shortened = (text: string, length: number): string =>
  [...text].length > length ? `${[...text].slice(0, length - 1).join('')}…` : text;

interface SheetProps {
  left: string;
  right: string;
  flag?: string;
  children: ReactNode;
}

export function Sheet({ left, right, flag, children }: SheetProps): ReactElement {
  return (
    <Page size="A4" style={{ fontFamily: FAMILY, paddingTop: 72, paddingBottom: 62, paddingHorizontal: MARGIN }}>
      <View fixed style={{ position: 'absolute', top: 34, left: MARGIN, right: MARGIN, flexDirection: 'row', gap: 8 }}>
        <Words size={7.5} colour={COLOURS.quiet} style={{ flexGrow: 1 }}>
          {shortened(left, 45)}
        </Words>
        <Words size={7.5} colour={COLOURS.quiet}>
          {shortened(right, 55)}
        </Words>
        {flag ? (
          <Words size={7.5} bold colour={COLOURS.warn}>
            {flag}
          </Words>
        ) : null}
      </View>
      {children}
    </Page>
  );
}

export function Title({ children }: { children: string }): ReactElement {
  return (
    <Words size={16} bold style={{ marginBottom: 8 }}>
      {children}
    </Words>
  );
}

export function Heading({ children }: { children: string }): ReactElement {
  return (
    <View minPresenceAhead={60} style={{ marginTop: 14, marginBottom: 5 }}>
      <Words size={10.5} bold colour={COLOURS.accent}>
        {children}
      </Words>
    </View>
  );
}

const LABEL_WIDTH = 150;
const KEPT_TOGETHER = 1200;

export interface Item {
  length: number;
  content: ReactNode;
}

/** A label beside its first item, and the other items below. Only an item longer than a page's third may break. */
export function FormRow({ label, note, items }: { label: string; note?: string | null; items: Item[] }): ReactElement {
  const together = items.reduce((sum, item) => sum + item.length + 80, 0) < KEPT_TOGETHER;
  const blocks = together ? [items] : [items.slice(0, 2), ...items.slice(2).map((item) => [item])];
  return (
    <>
      {blocks.map((block, index) => (
        <View
          key={String(index)}
          wrap={block.some((item) => item.length > KEPT_TOGETHER)}
          style={{
            flexDirection: 'row',
            ...(index === 0 && { borderTopWidth: 0.5, borderTopColor: COLOURS.rule, paddingTop: 4 }),
          }}
        >
          <View style={{ width: LABEL_WIDTH, paddingRight: 12, paddingBottom: index === 0 ? 4 : 0 }}>
            {index === 0 ? (
              <Words bold size={8.5}>
                {label}
              </Words>
            ) : null}
            {index === 0 && note ? (
              <Words size={7} colour={COLOURS.quiet}>
                {note}
              </Words>
            ) : null}
          </View>
          <View style={{ flex: 1 }}>
            {block.map((item, at) => (
              <View key={String(at)} style={{ paddingBottom: 4 }}>
                {item.content}
              </View>
            ))}
          </View>
        </View>
      ))}
    </>
  );
}

export function TextRow({ label, lines }: { label: string; lines: string[] }): ReactElement {
  const items = lines.map((line) => ({ length: line.length, content: <Words>{line}</Words> }));
  return <FormRow label={label} items={items} />;
}

export const CELL_LENGTH = 1500;

/** Layout time follows the number of boxes, so a cell of one line has none around it. */
function Cell({ lines, share, bold }: { lines: string[]; share?: number; bold: boolean }): ReactElement {
  const [main = '', ...more] = lines;
  const head = (style?: Style): ReactElement => (
    <Words size={8} bold={bold} style={style}>
      {shortened(main, CELL_LENGTH)}
    </Words>
  );
  if (more.length === 0) return head({ flex: share });
  return (
    <View style={{ flex: share }}>
      {head()}
      <Words size={7} colour={COLOURS.quiet}>
        {shortened(more.join('\n'), 2500)}
      </Words>
    </View>
  );
}

export interface TableProps {
  title?: string;
  columns: [heading: string, share: number][];
  /** Each cell is a main line and quieter ones below. */
  rows: string[][][];
}

/** The heading stays with the first row. */
function Table({ title, columns, rows }: TableProps): ReactElement {
  const headings = columns.map(([heading]) => [heading]);
  const line = (cells: string[][], bold: boolean = false): ReactElement => (
    <View
      style={{
        flexDirection: 'row',
        gap: 8,
        borderBottomWidth: 0.5,
        borderBottomColor: COLOURS.rule,
        paddingVertical: 3,
      }}
    >
      {cells.map((cell, column) => (
        <Cell key={String(column)} lines={cell} share={columns[column]?.[1]} bold={bold} />
      ))}
    </View>
  );
  return (
    <>
      {rows.map((cells, index) => (
        <View key={String(index)} wrap={false}>
          {index === 0 && title ? <Heading>{title}</Heading> : null}
          {index === 0 ? line(headings, true) : null}
          {line(cells)}
        </View>
      ))}
    </>
  );
}

/** Layout cost grows faster than the length of a wrapping page, so long lists start a new one now and then. */
export function chunked<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** Spreads the rows of several tables over sheets, and gives each sheet's tables. */
export function tableSheets(tables: TableProps[], rowsPerSheet: number): ReactElement[][] {
  const all = tables.flatMap((table) => table.rows.map((row) => ({ table, row })));
  return chunked(all, rowsPerSheet).map((rows) =>
    tables.map((table) => (
      <Table
        key={table.title ?? ''}
        {...table}
        rows={rows.filter((one) => one.table === table).map(({ row }) => row)}
      />
    )),
  );
}

export const renderPages = (pages: ReactElement): Promise<Buffer> => renderToBuffer(<Document>{pages}</Document>);
