import type { Step } from '@/db/queries/edges';
import { selectEdges } from '@/db/queries/edges';
import type { Reader } from '@/db/store';
import { groupBy, mapFrom, required, sortBy } from '@/lib/base/collections';

export interface Reach {
  distance: number;
  /** The dataset that it was reached from. Null for a start. */
  via: string | null;
  /** Whether only failed runs had the edges that lead to it. */
  attempted: boolean;
  /** Whether no edge leads on from it. False where the walk stopped by choice. */
  last: boolean;
}

interface Limits {
  depth?: number;
  /** Of a step's datasets, those to go on from. */
  onward?(ids: string[]): Promise<string[]>;
}

const MAX_EDGES = 1_000_000;

/** Every dataset that can be reached from these, by id, nearest first. */
export async function reach(
  db: Reader,
  starts: string[],
  direction: Step['direction'],
  { depth = Number.POSITIVE_INFINITY, onward }: Limits = {},
): Promise<Map<string, Reach>> {
  const reached = mapFrom(starts, (): Reach => ({ distance: 0, via: null, attempted: false, last: false }));
  const [near, far] = direction === 'downstream' ? (['from', 'to'] as const) : (['to', 'from'] as const);
  let frontier = starts;
  for (let distance = 1; frontier.length > 0 && distance <= depth; distance++) {
    const step = await selectEdges(db, { rootIds: frontier, direction }, MAX_EDGES);
    const edges = step.filter(({ from, to }) => from !== to);
    const leading = new Set(edges.map((edge) => edge[near]));
    for (const id of frontier) required(reached.get(id), 'dataset').last = !leading.has(id);
    const unreached = edges.filter((edge) => !reached.has(edge[far]));
    const ordered = sortBy(unreached, (edge) => edge[far] + edge[near]);
    const fresh = groupBy(ordered, (edge) => edge[far]);
    for (const [id, own] of fresh) {
      reached.set(id, {
        distance,
        via: own[0]?.[near] ?? null,
        attempted: own.every(({ ioSet }) => ioSet.failedRuns === ioSet.runs),
        last: false,
      });
    }
    frontier = onward ? await onward([...fresh.keys()]) : [...fresh.keys()];
  }
  return reached;
}

/** From `id` back to the start that reached it. */
export function pathFrom(reached: Map<string, Reach>, id: string): string[] {
  const path = [id];
  for (let via = reached.get(id)?.via; via; via = reached.get(via)?.via) path.push(via);
  return path;
}
