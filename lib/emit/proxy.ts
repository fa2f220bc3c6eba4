import { BlockList, isIP } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';

/** At a proxy, these would mean the proxy's own machine. */
const OWN_MACHINE = 'localhost,127.0.0.1,::1';

const setting = (name: string): string => (process.env[name.toLowerCase()] || process.env[name] || '').trim();
const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|\]$|\.$/g, '');
export const portOf = ({ port, protocol }: URL): number => Number(port) || (protocol === 'https:' ? 443 : 80);
export const isProxySet = (): boolean => Boolean(setting('HTTPS_PROXY') || setting('HTTP_PROXY'));

function isInRange(host: string, range: string): boolean {
  const [address = '', bits = isIP(address) === 6 ? 128 : 32] = range.split('/');
  const list = new BlockList();
  try {
    list.addSubnet(address, Number(bits || Number.NaN), familyOf(address));
  } catch {
    return false;
  }
  return list.check(host, familyOf(host));
}

/** An entry of NO_PROXY is `*`, or a domain, an address or a range of addresses, with or without a port. */
function covers(entry: string, target: URL): boolean {
  const [, name = entry, port] = /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (port && Number(port) !== portOf(target)) return false;
  if (name === '*') return true;
  const host = hostOf(target);
  return isIP(host) ? isInRange(host, name) : `.${host}`.endsWith(`.${name.replace(/^\*?\.|\.$/g, '')}`);
}

/** The proxy that the environment names for this address, or null to go directly. */
export function proxyFor(target: URL): URL | null {
  const name = target.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const value = setting(name);
  const exempt = `${OWN_MACHINE},${setting('NO_PROXY')}`.toLowerCase().split(/[\s,]+/);
  if (!value || exempt.some((entry) => entry && covers(entry, target))) return null;
  const address = value.includes('://') ? value : `http://${value}`;
  // The parser's own error would quote the password.
  if (!URL.canParse(address)) throw new Error(`${name} is not a URL. Percent-encode the signs in its password.`);
  return new URL(address);
}

/** The value of an authorization header, for the credentials in a URL. */
export function basicAuthOf({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`).toString('base64')}`;
}
