import { basicAuthOf, isProxySet, proxyFor } from '@/lib/emit/proxy';

/** Sends every `fetch` of this thread, a library's too, through the proxy that the environment names for its address. */
export async function honourProxies(): Promise<void> {
  if (!isProxySet()) return;
  const { Agent, Pool, ProxyAgent, setGlobalDispatcher } = await import('undici');
  setGlobalDispatcher(
    new Agent({
      factory(origin, options) {
        const proxy = proxyFor(new URL(origin));
        // Plain HTTP is forwarded, since proxies commonly tunnel to port 443 alone.
        return proxy
          ? new ProxyAgent({ uri: proxy.href, token: basicAuthOf(proxy), proxyTunnel: false })
          : new Pool(origin, options);
      },
    }),
  );
}

function innermost(error: Error): Error & { code?: unknown } {
  return error.cause instanceof Error ? innermost(error.cause) : error;
}

/** Why a `fetch` of `url` failed. The error's own text is left out, as it may quote the address, which may be a secret. */
export function whyUnanswered(error: Error, url: string | URL): string {
  const { code, name, message } = innermost(error);
  const cause = typeof code === 'string' ? code : name;
  try {
    const proxy = proxyFor(new URL(url));
    const status = /^Proxy .*\((\d{3})\)/.exec(message)?.[1];
    if (!proxy) return cause;
    return status ? `the proxy ${proxy.host} answered ${status}` : `${cause}, through the proxy ${proxy.host}`;
  } catch (fault) {
    return (fault as Error).message;
  }
}
