'use client';

import {
  BaseEdge,
  Controls,
  type Edge,
  type EdgeProps,
  MarkerType,
  type Node,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from '@xyflow/react';
import { useRouter } from 'next/navigation';
import { type ReactElement, useEffect, useState } from 'react';
import { useT } from '@/components/ui/language';
import type { Arrow, Drawing, Place } from '@/lib/explore/drawing';
import { BorderNode, BoxNode } from './box-node';
import '@xyflow/react/dist/style.css';

const NODE_TYPES = { box: BoxNode, border: BorderNode };
const EDGE_TYPES = {
  routed: ({ data, style, markerEnd }: EdgeProps) => (
    <BaseEdge path={String(data?.path)} style={style} markerEnd={markerEnd} />
  ),
};
const STROKES: Record<Arrow['look'], { stroke: string; strokeWidth: number; strokeDasharray?: string }> = {
  observed: { stroke: 'var(--color-edge)', strokeWidth: 1.3 },
  declared: { stroke: 'var(--color-edge)', strokeWidth: 1.3, strokeDasharray: '7 5' },
  attempted: { stroke: 'var(--color-bad)', strokeWidth: 1.6, strokeDasharray: '2 4' },
  lit: { stroke: 'var(--color-accent)', strokeWidth: 2 },
};
const READABLE = 0.7;
const ON_A_PHONE = 0.5;
const MARGIN = 44;

function boundsOf(places: Place[]): Place {
  const [x, y] = [Math.min(...places.map((one) => one.x)), Math.min(...places.map((one) => one.y))];
  const right = Math.max(...places.map((one) => one.x + one.width));
  const bottom = Math.max(...places.map((one) => one.y + one.height));
  return places.length > 0 ? { x, y, width: right - x, height: bottom - y } : { x: 0, y: 0, width: 1, height: 1 };
}

/** Shows `all`, or where that would be too small to read, the part around `focus`, which it never cuts. */
function Framing({ all, focus }: { all: Place; focus: Place }): null {
  const flow = useReactFlow();
  const { x, y, width, height } = all;
  const { x: left, y: top, width: wide, height: tall } = focus;
  useEffect(() => {
    const frame = document.querySelector('.react-flow');
    if (!frame) return;
    const observer = new ResizeObserver(() => {
      const fitting = (across: number, down: number): number =>
        Math.min(1, frame.clientWidth / (across + MARGIN), frame.clientHeight / (down + MARGIN));
      const zoom = Math.min(
        Math.max(frame.clientWidth < 480 ? ON_A_PHONE : READABLE, fitting(width, height)),
        fitting(wide, tall),
      );
      const fits = (size: number, room: number): boolean => (size + MARGIN) * zoom <= room + 1;
      void flow.setCenter(
        fits(width, frame.clientWidth) ? x + width / 2 : left + wide / 2,
        fits(height, frame.clientHeight) ? y + height / 2 : top + tall / 2,
        { zoom },
      );
    });
    observer.observe(frame);
    return () => observer.disconnect();
  }, [flow, x, y, width, height, left, top, wide, tall]);
  return null;
}

interface Props {
  drawing: Drawing;
  selected?: string;
  whole?: boolean;
}

export function Canvas({ drawing, selected, whole }: Props): ReactElement {
  const t = useT();
  const router = useRouter();
  const { boxes, arrows, border } = drawing;
  const [pointer, setPointedAt] = useState<string | null>();
  // A click may have replaced the box under the pointer.
  const pointedAt = boxes.find(({ id }) => id === pointer)?.id;
  const outside = new Set(boxes.flatMap(({ id, outside }) => (outside ? id : [])));
  const titles = new Map(boxes.map(({ id, title }) => [id, title]));
  const place = ({ x, y, width, height }: Place): Omit<Node, 'id' | 'data'> => ({ position: { x, y }, width, height });
  const nodes: Node[] = [
    ...(border ? [{ id: 'border', type: 'border', data: { title: border.title }, zIndex: -1, ...place(border) }] : []),
    ...boxes.map((box) => ({ id: box.id, type: 'box', data: { box }, ...place(box) })),
  ];
  const edges = arrows.map(({ id, from, to, path, look, undirected, href }): Edge => {
    const isLit = id === selected || from === pointedAt || to === pointedAt;
    const style = {
      ...STROKES[look],
      ...(outside.has(to) && { stroke: 'var(--color-warn)', strokeWidth: 2 }),
      ...(isLit ? STROKES.lit : pointedAt && { opacity: 0.2 }),
    };
    return {
      id,
      source: from,
      target: to,
      style,
      type: 'routed',
      markerEnd: undirected ? undefined : { type: MarkerType.ArrowClosed, color: style.stroke },
      ariaLabel: `${titles.get(from)} → ${titles.get(to)}`,
      className: href ? 'cursor-pointer' : '',
      data: { href, path },
    };
  });
  const all = boundsOf([...boxes, ...(border ? [border] : [])]);
  const open = arrows.find(({ id }) => id === selected);
  const focused = boxes.filter(({ id, look }) => (open ? id === open.from || id === open.to : look === 'focus'));
  const [across, down] = [all.width + MARGIN, all.height + MARGIN];
  const frame = (
    <div
      style={
        whole
          ? { aspectRatio: across / down, maxHeight: down, minHeight: 240, minWidth: across * READABLE }
          : { height: '68vh' }
      }
      className="w-full overflow-hidden rounded-lg border border-rule bg-wash"
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        zoomOnScroll={!whole}
        preventScrolling={!whole}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        onNodeMouseEnter={(_, { id, type }) => setPointedAt(type === 'box' ? id : null)}
        onNodeMouseLeave={() => setPointedAt(null)}
        onFocus={({ target }) => setPointedAt(target.closest('.react-flow__node')?.getAttribute('data-id'))}
        onBlur={() => setPointedAt(null)}
        minZoom={0.05}
        proOptions={{ hideAttribution: true }}
        ariaLabelConfig={{
          // Nodes and edges cannot be selected here, so the library's hints about that go.
          'node.a11yDescription.default': '',
          'node.a11yDescription.keyboardDisabled': '',
          'edge.a11yDescription.default': '',
          'controls.ariaLabel': 'Zoom',
          'controls.zoomIn.ariaLabel': t('graph.zoomIn'),
          'controls.zoomOut.ariaLabel': t('graph.zoomOut'),
          'controls.fitView.ariaLabel': t('graph.fit'),
        }}
        onEdgeClick={(_, { data }) => typeof data?.href === 'string' && router.push(data.href, { scroll: false })}
      >
        <Framing all={all} focus={focused.length > 0 ? boundsOf(focused) : all} />
      </ReactFlow>
    </div>
  );
  return (
    <ReactFlowProvider>
      <div className="min-w-0 grow">
        {/* Within the frame, they would cover whichever box lies under them. */}
        <Controls
          showInteractive={false}
          orientation="horizontal"
          className={`static! m-0! mb-1! [--xy-controls-button-background-color-hover:var(--color-wash)] [--xy-controls-button-background-color:var(--color-page)] ${whole ? 'max-sm:hidden!' : ''}`}
        />
        {/* Where it is wider than the screen, a finger scrolls it as it does the page. */}
        {whole ? <div className="overflow-x-auto max-sm:[&_.react-flow]:pointer-events-none">{frame}</div> : frame}
      </div>
    </ReactFlowProvider>
  );
}
