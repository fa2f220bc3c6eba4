import { Graph, layout } from '@dagrejs/dagre';
import { byId, required } from '@/lib/base/collections';
import type { Arrow, Box, Drawing, PlacedBox, Sketch } from './drawing';
import { SIZES } from './sizes';

const GAP = 20;
const RANK_GAP = 64;
/** Many arrows cross between ranks that were given. */
const MAP_GAP = 84;
const BORDER = 18;
/** In small letters. */
const LINE_LENGTH = 26;
const MOST_LINES = 5;

const lengthOf = (text: string): number => text.length + 0.3 * (text.match(/[\p{Lu}\dmw]/gu)?.length ?? 0);

/** Breaks after spaces and the marks within names, and anywhere in a word that is too long. */
export function linesOf(title: string): string[] {
  const lines = [''];
  for (const word of title.slice(-400).match(/[^\s._/-]{1,20}[\s._/-]?|./gsu) ?? []) {
    if (lengthOf(`${lines.at(-1)}${word}`.trimEnd()) > LINE_LENGTH) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  // Names differ at their end.
  return lines.length > MOST_LINES ? ['…', ...lines.slice(1 - MOST_LINES)] : lines;
}

function measured(box: Box): Omit<PlacedBox, 'x' | 'y'> {
  const { width, padding, line, marks, row } = SIZES;
  const lines = linesOf(box.title);
  const head = 2 * padding + line * (lines.length + 1) + (box.marks.length > 0 || box.columnsToggle ? marks : 0);
  const rows = box.columns.length + (box.moreColumns ? 1 : 0);
  return { ...box, lines, head, width, height: head + (rows > 0 ? rows * row + 4 : 0) };
}

/** Where an arrow meets a box: at its column, or at its head. */
function heightAt(box: PlacedBox, column: string | undefined): number {
  const row = box.columns.findIndex(({ name }) => name === column);
  return box.y + (row < 0 ? box.head / 2 : box.head + SIZES.row * (row + 0.5));
}

/** It bends only between two columns of boxes, and crosses a column level, in the lane that the layout kept free. */
function pathOf(arrow: Arrow, from: PlacedBox, to: PlacedBox, lanes: { x: number; y: number }[]): string {
  const [start, end] = [heightAt(from, arrow.fromColumn), heightAt(to, arrow.toColumn)];
  if (from === to) return `M${from.x + from.width} ${start - 8}c36 -14 36 30 0 ${end - start + 16}`;
  const way = Math.sign(to.x - from.x);
  const half = (way * SIZES.width) / 2;
  const centre = ({ x, width }: PlacedBox): number => x + width / 2;
  let at = { x: centre(from) + half, y: start };
  let path = `M${at.x} ${at.y}`;
  for (const { x, y } of [...lanes.toSorted((a, b) => way * (a.x - b.x)), { x: centre(to), y: end }]) {
    const middle = (at.x + x - half) / 2;
    path += `C${middle} ${at.y} ${middle} ${y} ${x - half} ${y}`;
    at = { x: x + half, y };
    if (x !== centre(to)) path += `H${at.x}`;
  }
  return path;
}

/** The layout lines up single arrows, which on a dense map sets whole columns far below each other. */
function centreColumns(graph: Graph): void {
  const places: { x: number; y: number; height?: number }[] = [
    ...graph.nodes().map((id) => graph.node(id)),
    ...graph.edges().flatMap((edge) => graph.edge(edge).points.slice(1, -1)),
  ];
  const columns = Array.from(new Set(graph.nodes().map((id) => graph.node(id).x)), (x) => {
    const members = places.filter((place) => place.x === x);
    const top = Math.min(...members.map(({ y, height = 0 }) => y - height / 2));
    return { members, top, span: Math.max(...members.map(({ y, height = 0 }) => y + height / 2)) - top };
  });
  const tallest = Math.max(...columns.map(({ span }) => span));
  for (const { members, top, span } of columns) for (const place of members) place.y += (tallest - span) / 2 - top;
}

/** Left to right. Boxes that lie outside stand behind a border with this title. */
export function layOut({ boxes, arrows }: Sketch, borderTitle: string = ''): Drawing {
  const sized = byId(boxes.map(measured));
  // The layout keeps a rank free between two ranks of boxes.
  const ranker = (graph: Graph): void => {
    for (const id of graph.nodes()) graph.node(id).rank = 2 * (sized.get(id)?.rank ?? 0);
  };
  const ranked = boxes.some(({ rank }) => rank !== undefined);
  const graph = new Graph().setGraph({
    rankdir: 'LR',
    nodesep: GAP,
    edgesep: 8,
    ranksep: RANK_GAP,
    ...(ranked && { ranker, align: 'UL', ranksep: MAP_GAP }),
  });
  for (const { id, width, height } of sized.values()) graph.setNode(id, { width, height });
  const endsOf = ({ from, to }: Arrow): [string, string] =>
    (sized.get(from)?.rank ?? 0) > (sized.get(to)?.rank ?? 0) ? [to, from] : [from, to];
  for (const arrow of arrows) if (arrow.from !== arrow.to) graph.setEdge(...endsOf(arrow), {});
  if (boxes.length > 0) layout(graph);
  if (ranked) centreColumns(graph);

  const top = borderTitle ? 2 * BORDER : 0;
  const placed = byId(
    Array.from(sized.values(), (box) => {
      const { x, y } = graph.node(box.id);
      return { ...box, x: x - box.width / 2, y: top + y - box.height / 2 };
    }),
  );
  const columns = new Set(Array.from(placed.values(), ({ x, width }) => x + width / 2));
  const routed = arrows.map((arrow) => {
    const points: { x: number; y: number }[] = arrow.from === arrow.to ? [] : graph.edge(...endsOf(arrow)).points;
    const lanes = points.slice(1, -1).flatMap(({ x, y }) => (columns.has(x) ? { x, y: top + y } : []));
    const [from, to] = [required(placed.get(arrow.from), 'box'), required(placed.get(arrow.to), 'box')];
    return { ...arrow, path: pathOf(arrow, from, to, lanes) };
  });
  const all = [...placed.values()];
  const beyond = all.find(({ outside }) => outside);
  const height = Math.max(0, ...all.map((box) => box.y + box.height)) + BORDER;
  const border = beyond && { title: borderTitle, x: beyond.x - BORDER, y: 0, width: SIZES.width + 2 * BORDER, height };
  return { boxes: all, arrows: routed, border: border ?? null };
}
