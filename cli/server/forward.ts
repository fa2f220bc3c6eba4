import { Agent, type IncomingHttpHeaders, type RequestListener, request as send } from 'node:http';
import { pipeline } from 'node:stream';

export const MAX_HEADER_BYTES = 256 * 1024;

/** These speak of one connection. Node's client would throw at a `trailer` that it cannot send. */
const HOP_BY_HOP = /^(connection|keep-alive|expect|te|trailer|upgrade)$/;
/** Node's client throws at any other. */
const PATH = /^[!-\xff]+$/;

const endToEnd = (headers: IncomingHttpHeaders): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));

/** Hands each request to this process's server on loopback, and streams its answer back. */
export function forwardTo(port: number): RequestListener {
  const options = { host: '127.0.0.1', port, agent: new Agent({ keepAlive: true }), maxHeaderSize: MAX_HEADER_BYTES };
  return (request, response) => {
    if (!PATH.test(request.url ?? '')) return void response.writeHead(400).end();
    const headers = { 'x-forwarded-for': request.socket.remoteAddress ?? '', ...endToEnd(request.headers) };
    const inner = send({ ...options, method: request.method, path: request.url, headers }, (answer) => {
      // A client of HTTP/1.0, as nginx is by default, takes no chunks.
      const { 'transfer-encoding': chunked, ...own } = endToEnd(answer.headers);
      pipeline(answer, response.writeHead(answer.statusCode ?? 500, own), () => undefined);
    });
    inner.on('error', () => response.headersSent || response.destroy());
    response.on('close', () => {
      if (!(response.writableFinished && inner.writableFinished)) inner.destroy();
      // A client that is still sending reads a refusal only once the rest of its body has gone somewhere.
      request.unpipe().resume();
    });
    request.pipe(inner);
  };
}
