import { expect, it, vi } from 'vitest';
import { proxyFor } from './proxy';

it.each([
  ['', 'https://example.com', true],
  ['', 'https://localhost:3000', false],
  ['', 'https://[::1]', false],
  ['*', 'https://example.com', false],
  ['a.test, Example.com', 'https://git.example.com.', false],
  ['example.com', 'https://badexample.com', true],
  ['.example.com', 'https://example.com', false],
  ['*.example.com', 'https://a.b.example.com', false],
  ['example.com:443', 'https://example.com', false],
  ['example.com:8443', 'https://example.com', true],
  ['192.0.2.0/24', 'https://192.0.2.9', false],
  ['192.0.2.0/24', 'https://198.51.100.9', true],
  ['192.0.2.0/99,192.0.2.0/,2.9', 'https://192.0.2.9', true],
  ['2001:db8::/32', 'https://[2001:db8::1]', false],
  ['[2001:db8::1]:8443', 'https://[2001:db8::1]:8443', false],
])('with NO_PROXY=%j, %s is proxied: %s', (exempt, address, proxied) => {
  vi.stubEnv('HTTPS_PROXY', 'proxy.example.com:3128');
  vi.stubEnv('NO_PROXY', exempt);
  expect(proxyFor(new URL(address))?.href).toBe(proxied ? 'http://proxy.example.com:3128/' : undefined);
});

it('each scheme has its own setting, and the one in small letters wins', () => {
  vi.stubEnv('HTTPS_PROXY', 'http://capitals');
  vi.stubEnv('https_proxy', 'http://small');
  expect(['https', 'http'].map((scheme) => proxyFor(new URL(`${scheme}://example.com`))?.host)).toEqual([
    'small',
    undefined,
  ]);
});
