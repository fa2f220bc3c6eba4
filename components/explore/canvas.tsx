'use client';

import { Controls, type Edge, MarkerType, type Node, ReactFlow, useReactFlow } from '@xyflow/react';
import { useRouter } from 'next/navigation';
import { type ReactElement, useEffect } from 'react';
import { useT } from '@/components/ui/language';
import type { Arrow, Drawing, Place } from '@/lib/explore/drawing';
import { BorderNode, BoxNode } from './box-node';
import '@xyflow/react/dist/style.css';

const NODE_TYPES = { box: BoxNode, border: BorderNode };
const STROKES: Record<Arrow['look'], { stroke: string; strokeWidth: number; strokeDasharray?: string }> = {
  observed: { stroke: 'var(--color-edge)', strokeWidth: 1.3 },
  declared: { stroke: 'var(--color-edge)', strokeWidth: 1.3, strokeDasharray: '7 5' },
  attempted: { stroke: 'var(--color-bad)', strokeWidth: 1.6, strokeDasharray: '2 4' },
  lit: { stroke: 'var(--color-accent)', strokeWidth: 2 },
};
const READABLE = 0.6;

/** Shows all of the drawing, or where that would be too small to read, the part around its focus. */
function Framing({ drawing: { boxes, border } }: { drawing: Drawing }): null {
  const flow = useReactFlow();
  const all = [...boxes, ...(border ? [border] : [])];
  const width = Math.max(1, ...all.map((one) => one.x + one.width));
  const height = Math.max(1, ...all.map((one) => one.y + one.height));
  const focus = boxes.find(({ look }) => look === 'focus');
  const x = focus ? focus.x + focus.width / 2 : width / 2;
  const y = focus?.y ?? height / 2;
  useEffect(() => {
    const frame = document.querySelector('.react-flow');
    if (!frame) return;
    const observer = new ResizeObserver(() => {
      const across = frame.clientWidth / (width + 110);
      const down = frame.clientHeight / (height + 50);
      const zoom = Math.max(READABLE, Math.min(1, across, down));
      void flow.setCenter(across < zoom ? x : width / 2, down < zoom ? y : height / 2, { zoom });
    });
    observer.observe(frame);
    return () => observer.disconnect();
  }, [flow, width, height, x, y]);
  return null;
}

export function Canvas({ drawing, selected }: { drawing: Drawing; selected?: string }): ReactElement {
  const t = useT();
  const router = useRouter();
  const { boxes, arrows, border } = drawing;
  const titles = new Map(boxes.map(({ id, title }) => [id, title]));
  const place = ({ x, y, width, height }: Place): Omit<Node, 'id' | 'data'> => ({ position: { x, y }, width, height });
  const nodes: Node[] = [
    ...(border ? [{ id: 'border', type: 'border', data: { title: border.title }, zIndex: -1, ...place(border) }] : []),
    ...boxes.map((box) => ({ id: box.id, type: 'box', data: { box }, ...place(box) })),
  ];
  const edges = arrows.map(({ id, from, to, fromColumn, toColumn, look, href }): Edge => {
    const style = id === selected ? { ...STROKES[look], ...STROKES.lit } : STROKES[look];
    return {
      id,
      source: from,
      target: to,
      style,
      sourceHandle: fromColumn === undefined ? 'head' : `column ${fromColumn}`,
      targetHandle: toColumn === undefined ? 'head' : `column ${toColumn}`,
      markerEnd: { type: MarkerType.ArrowClosed, color: style.stroke },
      ariaLabel: `${titles.get(from)} → ${titles.get(to)}`,
      className: href ? 'cursor-pointer' : '',
      data: { href },
    };
  });
  return (
    <div className="h-[68vh] min-w-0 grow overflow-hidden rounded-lg border border-rule bg-wash [--xy-controls-button-background-color-hover:var(--color-wash)] [--xy-controls-button-background-color:var(--color-page)] [--xy-controls-button-border-color:var(--color-rule)]">
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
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
        <Framing drawing={drawing} />
        <Controls showInteractive={false} />
      </ReactFlow>
    </div>
  );
}
