// The link that somebody had opened when they were asked to sign in. The browser imports this too.

/** The server sets it on every request, because Next does not tell a server component its address. */
export const PATH_HEADER = 'x-nachweis-path';

const HERE = 'http://nachweis.invalid';
/** A path that begins with two slashes names another host. */
const NO_DESTINATION = /^\/(\/|(api|sign-in)(\/|$))/;

/** The page of ours that `wanted` names, with its query, or else the start page. It is read as a browser would read it. */
export function returnPath(wanted: string | null | undefined): string {
  if (!wanted?.startsWith('/') || !URL.canParse(wanted, HERE)) return '/';
  const { origin, pathname, search, hash } = new URL(wanted, HERE);
  if (origin !== HERE || NO_DESTINATION.test(pathname)) return '/';
  // Next's router adds `_rsc` when it fetches a page.
  const query = search
    .slice(1)
    .split('&')
    .filter((pair) => !/^_rsc(=|$)/.test(pair))
    .join('&');
  return pathname + (query && `?${query}`) + hash;
}

/** The address of a page that stands between somebody and the link that they opened. */
export function detour(page: '/sign-in' | '/account', wanted: string | null | undefined, error?: string): string {
  const next = returnPath(wanted);
  const query = String(new URLSearchParams({ ...(next !== '/' && { next }), ...(error && { error }) }));
  return page + (query && `?${query}`);
}
