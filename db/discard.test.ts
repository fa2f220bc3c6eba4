import { expect, test } from 'vitest';
import { discard } from './discard';

test('bytes with memory of their own are given back, whatever their size', () => {
  const [small, large] = [Buffer.alloc(6000), Buffer.alloc(2 ** 20)];
  discard(small);
  discard(large.subarray(10, 20));
  expect([small.length, large.length]).toEqual([0, 0]);
});

test('bytes that share a small buffer leave their neighbours whole', () => {
  const shared = Buffer.alloc(8192, 'n');
  discard(shared.subarray(0, 100));
  expect(shared.toString('utf8', 100, 103)).toBe('nnn');
});
