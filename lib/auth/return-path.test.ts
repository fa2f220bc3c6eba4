import fc from 'fast-check';
import { expect, it } from 'vitest';
import { returnPath } from './return-path';

it.each([
  ['/register/a%2Fb?q=a%26b+c&q=%20#risks', '/register/a%2Fb?q=a%26b+c&q=%20#risks'],
  ['/jobs?_rsc=1x&q=1', '/jobs?q=1'],
  ['/search?q=https://example.com//', '/search?q=https://example.com//'],
])('returns from %s to %s', (wanted, path) => expect(returnPath(wanted)).toBe(path));

it.each([
  undefined,
  'https://example.com/jobs',
  '//example.com/jobs',
  '/\\example.com/jobs',
  '/\t/example.com/jobs',
  '/.//example.com',
  '/a/%2e%2e//example.com',
  '//[',
  'javascript:alert(1)',
  '/api/auth/signout',
  '/sign-in?next=/sign-in',
])('goes to the start page in place of %j', (wanted) => expect(returnPath(wanted)).toBe('/'));

it('stays on the site, whatever is asked', () => {
  const piece = fc.constantFrom('/', '\\', '.', '..', '%2e', '%2f', '\t', '\n', '@', ':', '?', '#', 'nachweis.invalid');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(new URL(returnPath(`/${pieces.join('')}`), 'https://ours.test').origin).toBe('https://ours.test');
    }),
    { numRuns: 3000 },
  );
});
