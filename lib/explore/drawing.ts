import { Graph, layout } from '@dagrejs/dagre';
import { SIZES } from './sizes';

// What the canvas, the table and the SVG all show. Links are query strings or paths.

export interface Box {
  id: string;
  look: 'plain' | 'focus' | 'group' | 'hidden' | 'accent';
  title: string;
  subtitle: string;
  /** Such as table or topic. */
  type: string | null;
  marks: { tone: 'warn' | 'bad' | 'plain'; label: string }[];
  href: string | null;
  /** The buttons that reveal or fold the next step. */
  steps: { side: 'upstream' | 'downstream'; label: string; text: string; href: string }[];
  columnsToggle: { label: string; href: string } | null;
  columns: { name: string; lit: boolean; href: string }[];
  /** It stands beyond the border. */
  outside?: boolean;
}

export interface Arrow {
  id: string;
  from: string;
  to: string;
  fromColumn?: string;
  toColumn?: string;
  label: string;
  look: 'observed' | 'declared' | 'attempted' | 'lit';
  href: string | null;
}

export interface Place {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Drawing {
  boxes: (Box & Place)[];
  arrows: Arrow[];
  border: (Place & { title: string }) | null;
}

export function plainBox(id: string, title: string, subtitle: string, more: Partial<Box> = {}): Box {
  const nothing = { type: null, marks: [], href: null, steps: [], columnsToggle: null, columns: [] };
  return { id, title, subtitle, look: 'plain', ...nothing, ...more };
}

const GAP = 14;
const RANK_GAP = 90;

/** Left to right. Boxes that lie outside get a column of their own, behind a border with this title. */
export function layOut(boxes: Box[], arrows: Arrow[], borderTitle: string = ''): Drawing {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: GAP, ranksep: RANK_GAP });
  const sizeOf = ({ columns }: Box): Omit<Place, 'x' | 'y'> => ({
    width: SIZES.width,
    height: SIZES.head + SIZES.row * columns.length + (columns.length > 0 ? 6 : 0),
  });
  const inside = boxes.filter((box) => !box.outside);
  for (const box of inside) graph.setNode(box.id, sizeOf(box));
  for (const { from, to } of arrows)
    if (from !== to && graph.hasNode(from) && graph.hasNode(to)) graph.setEdge(from, to, {});
  layout(graph);
  const placed = inside.map((box) => {
    const { x, y, width, height } = graph.node(box.id);
    return { ...box, width, height, x: x - width / 2, y: y - height / 2 };
  });
  const right = placed.reduce((edge, box) => Math.max(edge, box.x + box.width), 0) + RANK_GAP;
  const beyond = boxes
    .filter((box) => box.outside)
    .map((box, index) => ({ ...box, ...sizeOf(box), x: right + 24, y: 44 + index * (SIZES.head + GAP) }));
  const height = [...placed, ...beyond].reduce((edge, box) => Math.max(edge, box.y + box.height), 0) + GAP;
  return {
    boxes: [...placed, ...beyond],
    arrows,
    border: borderTitle ? { title: borderTitle, x: right, y: 0, width: SIZES.width + 48, height } : null,
  };
}
