import { expect, it } from 'vitest';
import { travelTo } from '@/lib/testing/installation';
import { pace } from './pace';

it('takes long steps only while the log does not grow, and keeps within its bounds', () => {
  const steps = pace(10, 150);
  const sizeAfter = (second, logSize, msEach) => {
    travelTo(1000 * second);
    steps.took(steps.size * msEach, logSize);
    return steps.size;
  };
  expect([0, 1, 1].map((second) => sizeAfter(second, 7, 1))).toEqual([20, 40, 40]);
  expect([2, 3, 4].map((second) => sizeAfter(second, 7, 1))).toEqual([80, 150, 150]);
  expect(sizeAfter(5, 8, 1)).toBe(40);
  expect(sizeAfter(6, 9, 100)).toBe(10);
});
