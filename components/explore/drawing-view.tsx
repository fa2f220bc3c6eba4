import type { ReactElement, ReactNode } from 'react';
import { translator } from '@/app/_session/visit';
import { dotted, Lines, Link } from '@/components/ui/page';
import { Table, withNote } from '@/components/ui/table';
import { pluck, sortBy } from '@/lib/base/collections';
import type { Box, Drawing, Sketch } from '@/lib/explore/drawing';
import { Canvas } from './canvas';

async function DrawingTable({ drawing: { boxes, arrows } }: { drawing: Sketch }): Promise<ReactElement> {
  const t = await translator();
  const titles = new Map(boxes.map(({ id, title }) => [id, title]));
  const link = (href: string | null, text: string): ReactNode =>
    href ? (
      <Link key={href} href={href.startsWith('?') ? `${href}&as=table` : href} scroll={false}>
        {text}
      </Link>
    ) : (
      text
    );
  const state = ({ marks, outside }: Box): string =>
    [...pluck(marks, 'label'), ...(outside ? [t('map.outside')] : [])].join(', ');
  const more = ({ steps, columnsToggle, columns, moreColumns }: Box): ReactNode[] => [
    ...[...steps, columnsToggle, moreColumns].flatMap((one) => (one ? link(one.href, one.label) : [])),
    ...columns.map(({ href, name }) => link(href, name)),
  ];
  const end = (id: string, column: string | undefined): string => dotted(titles.get(id), column);
  return (
    <div className="min-w-0 grow space-y-6">
      <Table
        rows={sortBy(boxes, (box) => ('x' in box ? Number(box.x) : (box.rank ?? 0)))}
        empty={t('ui.noMatch')}
        columns={[
          [t('field.name'), ({ href, title, subtitle }) => withNote(link(href, title), subtitle)],
          [t('label.status'), state],
          [t('graph.more'), (box) => <Lines lines={more(box)} />],
        ]}
      />
      <Table
        rows={arrows}
        empty={t('dataset.noEdges')}
        columns={[
          [t('graph.from'), ({ from, fromColumn }) => end(from, fromColumn)],
          [t('graph.to'), ({ to, toColumn }) => end(to, toColumn)],
          [t('graph.through'), ({ href, label, look }) => link(href, dotted(label, t(`arrow.${look}`)))],
        ]}
      />
    </div>
  );
}

interface Props {
  /** A table needs no layout. */
  drawing: Drawing | Sketch;
  legend: string;
  /** The picture is as tall as it needs to be, and the page scrolls. */
  whole?: boolean;
  query: string;
  svg: string;
  asTable: boolean;
  selected?: string;
  children?: ReactNode;
}

/** A drawing as a canvas or as tables, with its download. `query` is the view's own, and `children` its side panel. */
export async function DrawingView(props: Props): Promise<ReactElement> {
  const { drawing, legend, whole, query, svg, asTable, selected, children } = props;
  const t = await translator();
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <p className="note grow basis-80">{legend}</p>
        <Link href={asTable ? query : `${query}&as=table`} scroll={false}>
          {t(asTable ? 'graph.asPicture' : 'graph.asTable')}
        </Link>
        <a className="link" href={`/api/v1${svg}${query}`}>
          {t('exports.download', { format: 'SVG' })}
        </a>
      </div>
      <div className="flex items-start gap-4 max-lg:flex-col max-lg:items-stretch">
        {asTable || !('border' in drawing) ? (
          <DrawingTable drawing={drawing} />
        ) : (
          <Canvas
            drawing={{ boxes: drawing.boxes, arrows: drawing.arrows, border: drawing.border }}
            selected={selected}
            whole={whole}
          />
        )}
        {children}
      </div>
    </div>
  );
}
