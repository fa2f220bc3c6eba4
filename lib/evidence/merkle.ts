import { hash } from 'node:crypto';
import type { TreeNode } from '@/db/queries/log';
import { required } from '@/lib/base/collections';

// The Merkle tree of RFC 9162, section 2.1.

export type Range = [start: number, end: number];

const NODE_PREFIX = Buffer.of(1);
const hashNode = (left: Buffer, right: Buffer): Buffer =>
  hash('sha256', Buffer.concat([NODE_PREFIX, left, right]), 'buffer');

export function hashLeaf(data: Buffer): Buffer {
  return hash('sha256', Buffer.concat([Buffer.of(0), data]), 'buffer');
}

/**
 * A frontier is the roots of a tree's complete subtrees, largest first: all that appending needs. This adds the leaf
 * at `index` to it, and returns the subtrees that the leaf completes.
 */
export function grow(frontier: Buffer[], index: number, leaf: Buffer): TreeNode[] {
  const completed: TreeNode[] = [];
  let node = leaf;
  for (let size = 2; (index + 1) % size === 0; size *= 2) {
    node = hashNode(required(frontier.pop(), 'subtree'), node);
    completed.push({ start: index + 1 - size, size, hash: node });
  }
  frontier.push(node);
  return completed;
}

export function rootOf(frontier: Buffer[]): Buffer {
  return frontier.length > 0
    ? frontier.reduceRight((right, left) => hashNode(left, right))
    : hash('sha256', '', 'buffer');
}

export function rootOfLeaves(leaves: Buffer[]): Buffer {
  const frontier: Buffer[] = [];
  for (const [index, leaf] of leaves.entries()) grow(frontier, index, leaf);
  return rootOf(frontier);
}

/** Where a range divides: after the largest power of two below its length. */
export function middleOf([start, end]: Range): number {
  let size = 1;
  while (size * 2 < end - start) size *= 2;
  return start + size;
}

/** From the root down towards the leaf at `index`, until `done`. Returns where it ended, and the siblings from there up. */
function descend(index: number, size: number, done: (range: Range) => boolean): [Range, Range[]] {
  const siblings: Range[] = [];
  let range: Range = [0, size];
  while (!done(range)) {
    const middle = middleOf(range);
    const halves: [Range, Range] = [
      [range[0], middle],
      [middle, range[1]],
    ];
    siblings.unshift(halves[index < middle ? 1 : 0]);
    range = halves[index < middle ? 0 : 1];
  }
  return [range, siblings];
}

/** The subtrees whose roots make up an inclusion proof. */
export function inclusionRanges(index: number, size: number): Range[] {
  return descend(index, size, ([start, end]) => end - start <= 1)[1];
}

/** The subtrees whose roots make up a consistency proof, for 0 < first <= second. */
export function consistencyRanges(first: number, second: number): Range[] {
  const [last, siblings] = descend(first - 1, second, ([, end]) => end === first);
  return last[0] === 0 ? siblings : [last, ...siblings];
}

export function provesInclusion(leaf: Buffer, index: number, size: number, proof: Buffer[], root: Buffer): boolean {
  const ranges = inclusionRanges(index, size);
  if (index < 0 || index >= size || proof.length !== ranges.length) return false;
  return proof
    .reduce(
      (node, sibling, at) => ((ranges[at]?.[0] ?? 0) > index ? hashNode(node, sibling) : hashNode(sibling, node)),
      leaf,
    )
    .equals(root);
}

export function provesConsistency(
  first: number,
  firstRoot: Buffer,
  second: number,
  secondRoot: Buffer,
  proof: Buffer[],
): boolean {
  if (first < 1 || first > second) return false;
  const [last, siblings] = descend(first - 1, second, ([, end]) => end === first);
  const [start, ...path] = last[0] === 0 ? [firstRoot, ...proof] : proof;
  if (!start || path.length !== siblings.length) return false;
  let older = start;
  let newer = start;
  for (const [at, sibling] of path.entries()) {
    if ((siblings[at]?.[0] ?? 0) >= first) newer = hashNode(newer, sibling);
    else [older, newer] = [hashNode(sibling, older), hashNode(sibling, newer)];
  }
  return older.equals(firstRoot) && newer.equals(secondRoot);
}
