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
  /** Stands for the columns that have no room. */
  moreColumns?: { label: string; href: string };
  /** Its column, from the left. Either all boxes have one, or the arrows decide. */
  rank?: number;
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
  /** Nothing says which way the data goes. */
  undirected?: boolean;
  href: string | null;
}

export interface Place {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PlacedBox extends Box, Place {
  /** The title, broken to the box's width. */
  lines: string[];
  /** The height of all above the columns. */
  head: number;
}

export interface Sketch {
  boxes: Box[];
  arrows: Arrow[];
}

export interface Drawing {
  boxes: PlacedBox[];
  /** `path` is in SVG's notation. */
  arrows: (Arrow & { path: string })[];
  border: (Place & { title: string }) | null;
}

export function plainBox(id: string, title: string, subtitle: string, more: Partial<Box> = {}): Box {
  const nothing = { type: null, marks: [], href: null, steps: [], columnsToggle: null, columns: [] };
  return { id, title, subtitle, look: 'plain', ...nothing, ...more };
}
