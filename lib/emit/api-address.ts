/** The address of a route on the server at `url`. No error quotes `url`, which may hold a password. */
export function apiAddress(url: string, path: string): URL {
  if (url.includes('@')) throw new Error('NACHWEIS_URL must hold no credentials: the key goes in NACHWEIS_API_KEY.');
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw new Error('NACHWEIS_URL is not an http or https URL.');
  return new URL(`${url.replace(/\/+$/, '')}/api/v1${path}`);
}
