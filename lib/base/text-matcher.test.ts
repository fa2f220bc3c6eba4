import { expect, it } from 'vitest';
import { textMatcher } from './text-matcher';

it('finds a name as jobs and files spell it, and no other name', () => {
  const same = [
    'export_jürgen_größmann',
    'Juergen Groessmann',
    'juergen.groessmann@example.com',
    'JürgenGrößmann',
    'J%C3%BCrgen-Gr%C3%B6%C3%9Fmann',
  ];
  expect([...same, 'Jürgen Großmann', 'Jürgen'].filter(textMatcher('Jürgen Größmann').holds)).toEqual(same);
});
