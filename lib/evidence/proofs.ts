import { z } from 'zod';
import type { ReadEntry } from '@/db/queries/log';
import { logSize, selectEntries, selectLeaves, selectTreeNode } from '@/db/queries/log';
import type { Reader } from '@/db/store';
import { required } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { contentHash, leafHash, SMALLEST_STORED } from './log';
import type { Range } from './merkle';
import { consistencyRanges, inclusionRanges, middleOf, provesInclusion, rootOf, rootOfLeaves } from './merkle';

const hex = z.string().regex(/^[0-9a-f]{64}$/);
const size = z.int().min(1);

export const inclusionSchema = z.object({
  index: z.int().min(0),
  kind: z.enum(['event', 'act']),
  at: z.int(),
  source: z.string(),
  content: hex.describe('SHA-256 of the salt followed by the bytes'),
  salt: z
    .string()
    .regex(/^[0-9a-f]{32}$/)
    .nullable()
    .describe('Null once the bytes are erased'),
  leaf: hex,
  size,
  proof: z.array(hex),
});
export type Inclusion = z.infer<typeof inclusionSchema>;
export const consistencySchema = z.object({ first: size, second: size, proof: z.array(hex) });
export type Consistency = z.infer<typeof consistencySchema>;

export const unhex = (text: string): Buffer => Buffer.from(text, 'hex');

export interface Prover {
  root(size: number): Promise<string>;
  inclusion(entry: ReadEntry, size: number): Promise<Inclusion>;
  consistency(first: number, second: number): Promise<Consistency>;
}

/** Remembers subtrees, which neighbouring proofs share. */
export function prover(db: Reader): Prover {
  const known = new Map<string, Buffer>();
  const subtree = async ([start, end]: Range): Promise<Buffer> => {
    const middle = middleOf([start, end]);
    const node =
      known.get(`${start} ${end}`) ??
      (end - start < SMALLEST_STORED
        ? rootOfLeaves(await selectLeaves(db, start, end))
        : end - middle === middle - start
          ? required(await selectTreeNode(db, start, end - start), 'a node of the log’s tree')
          : rootOf([await subtree([start, middle]), await subtree([middle, end])]));
    known.set(`${start} ${end}`, node);
    return node;
  };
  const hashes = async (ranges: Range[]): Promise<string[]> =>
    (await Promise.all(ranges.map(subtree))).map((node) => node.toString('hex'));
  return {
    root: async (size) => (await subtree([0, size])).toString('hex'),
    inclusion: async ({ position, kind, at, source, salt, bytes, leaf, erasure }, size) => ({
      index: position,
      kind,
      at,
      source,
      content: erasure?.content ?? contentHash(salt, required(bytes, 'the entry’s content')),
      salt: erasure ? null : salt.toString('hex'),
      leaf: leaf.toString('hex'),
      size,
      proof: await hashes(inclusionRanges(position, size)),
    }),
    consistency: async (first, second) => ({ first, second, proof: await hashes(consistencyRanges(first, second)) }),
  };
}

async function sizeWithin(db: Reader, wanted: number | undefined, atLeast: number): Promise<number> {
  const held = await logSize(db);
  if ((wanted ?? held) > held || (wanted ?? held) < atLeast)
    throw new HttpError(400, 'refusal.log-range', { size: held });
  return wanted ?? held;
}

export async function proveInclusion(db: Reader, index: number, size?: number): Promise<Inclusion & { root: string }> {
  const tree = prover(db);
  const within = await sizeWithin(db, size, index + 1);
  return {
    ...(await tree.inclusion(required((await selectEntries(db, [index]))[0], 'entry'), within)),
    root: await tree.root(within),
  };
}

export async function proveConsistency(db: Reader, first: number, second?: number): Promise<Consistency> {
  return prover(db).consistency(first, await sizeWithin(db, second, first));
}

export function isIncluded(
  { index, content, size, proof, ...entry }: Inclusion,
  head: { size: number; root: string },
): boolean {
  const leaf = leafHash({ ...entry, position: index }, content);
  return (
    size === head.size &&
    leaf.toString('hex') === entry.leaf &&
    provesInclusion(leaf, index, size, proof.map(unhex), unhex(head.root))
  );
}
