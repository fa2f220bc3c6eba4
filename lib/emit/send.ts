import { once } from 'node:events';
import { type ClientRequest, request as httpRequest, type IncomingMessage, type RequestOptions } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { isIP, type Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { basicAuthOf, hostOf, portOf, proxyFor } from './proxy';

// Node 20's `fetch` takes a proxy only from a library, and this client may neither load one nor change its host's `fetch`.

const namesOf = (url: URL): { host: string; servername: string } => ({
  host: hostOf(url),
  servername: isIP(hostOf(url)) ? '' : hostOf(url),
});

function requestTo(url: URL, options: RequestOptions): ClientRequest {
  if (!/^https?:$/.test(url.protocol)) throw new Error(`${url.protocol}//${url.host} is neither http nor https`);
  const request = url.protocol === 'https:' ? httpsRequest : httpRequest;
  return request({ ...namesOf(url), port: portOf(url), agent: false, ...options });
}

function askProxy(proxy: URL, options: RequestOptions): ClientRequest {
  const credentials = basicAuthOf(proxy);
  const headers = { ...options.headers, ...(credentials && { 'proxy-authorization': credentials }) };
  return requestTo(proxy, { ...options, headers });
}

async function tunnel(proxy: URL, target: URL, signal: AbortSignal | undefined): Promise<Socket> {
  const path = `${target.hostname}:${portOf(target)}`;
  const asking = askProxy(proxy, { method: 'CONNECT', path, headers: { host: path }, signal }).end();
  const [{ statusCode }, socket] = (await once(asking, 'connect')) as [IncomingMessage, Socket];
  if (statusCode === 200) return connect({ socket, ...namesOf(target) });
  socket.destroy();
  throw new Error(`the proxy ${proxy.host} answered ${statusCode}`);
}

async function begin(target: URL, options: RequestOptions): Promise<ClientRequest> {
  const proxy = proxyFor(target);
  if (!proxy) return requestTo(target, options);
  if (target.protocol !== 'https:') return askProxy(proxy, { ...options, path: target.href });
  const socket = await tunnel(proxy, target, options.signal);
  return requestTo(target, { ...options, agent: undefined, createConnection: () => socket });
}

/** Posts `body`, through a proxy if the environment names one. */
export async function send(
  target: URL,
  headers: Record<string, string>,
  body: string,
  signal: AbortSignal,
): Promise<{ status: number; body: string }> {
  const path = target.pathname + target.search;
  const request = await begin(target, { method: 'POST', path, headers: { ...headers, host: target.host }, signal });
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    request.on('response', resolve).on('error', reject).end(body),
  );
  return { status: response.statusCode ?? 0, body: await text(response) };
}
