import { z } from 'zod';
import type { EdgeRow, Step } from '@/db/queries/edges';
import { groupBy, sortedSet } from '@/lib/base/collections';
import { momentSchema } from '@/lib/base/time';
import type { GraphSource } from '@/lib/lineage/graph/source';

const list = z
  .string()
  .optional()
  .transform((text) => text?.split(',').filter(Boolean).slice(0, 200) ?? []);

/** All of a graph view's state, as it stands in the URL. */
export const viewSchema = z.object({
  dataset: z.string().describe('The id of the dataset that it opens on'),
  open: list.describe(
    'Revealed steps: `u` or `d`, then a dataset’s id. The first dataset’s are open unless named here.',
  ),
  unfold: list.describe('Steps whose group is unfolded, and datasets taken out of one'),
  columns: list.describe('Datasets whose columns are shown'),
  trace: z.string().optional().describe('A dataset’s id, a dot, and the column whose path is lit'),
  panel: z.string().optional(),
  asOf: momentSchema.optional(),
});
export type View = z.infer<typeof viewSchema>;

export function viewQuery(view: View, change: Partial<View> = {}): string {
  const entries = Object.entries({ ...view, ...change }).map(([key, value]) => [key, String(value ?? '')]);
  return `?${new URLSearchParams(entries.filter(([, value]) => value))}`;
}

export const toggled = (items: string[], item: string): string[] =>
  items.includes(item) ? items.filter((one) => one !== item) : [...items, item];

export const stepKey = (direction: Step['direction'], id: string): string => direction[0] + id;

export const isOpen = (view: View, direction: Step['direction'], id: string): boolean =>
  view.open.includes(stepKey(direction, id)) !== (id === view.dataset);

const FOLD_FROM = 9;
const MOST_BOXES = 400;
const MOST_EDGES = 50_000;
export const DIRECTIONS = ['upstream', 'downstream'] as const;

export interface Revealed {
  ids: Set<string>;
  /** By step. */
  groups: Map<string, { of: string; direction: Step['direction']; members: string[] }>;
  /** Every edge at a revealed dataset. */
  edges: EdgeRow[];
}

/** Follows the open steps from the first dataset and from `also`. A step with many datasets folds into a group. */
export async function reveal(source: GraphSource, view: View, also: string[]): Promise<Revealed> {
  const revealed: Revealed = { ids: new Set([view.dataset, ...also]), groups: new Map(), edges: [] };
  for (let frontier = [...revealed.ids]; frontier.length > 0; ) {
    const before = revealed.ids.size;
    for (const direction of DIRECTIONS) {
      const [near, far] = direction === 'downstream' ? (['from', 'to'] as const) : (['to', 'from'] as const);
      const edges = await source.edges({ rootIds: frontier, direction }, MOST_EDGES);
      revealed.edges = revealed.edges.concat(edges);
      const opened = edges.filter((edge) => isOpen(view, direction, edge[near]));
      for (const [id, own] of groupBy(opened, (edge) => edge[near])) {
        const fresh = sortedSet(own.map((edge) => edge[far])).filter((one) => !revealed.ids.has(one));
        const folds = fresh.length >= FOLD_FROM && !view.unfold.includes(stepKey(direction, id));
        for (const one of fresh)
          if ((!folds || view.unfold.includes(one)) && revealed.ids.size < MOST_BOXES) revealed.ids.add(one);
        revealed.groups.set(stepKey(direction, id), { of: id, direction, members: fresh });
      }
    }
    frontier = [...revealed.ids].slice(before);
  }
  for (const [key, group] of revealed.groups) {
    group.members = group.members.filter((id) => !revealed.ids.has(id));
    if (group.members.length === 0) revealed.groups.delete(key);
  }
  return revealed;
}
