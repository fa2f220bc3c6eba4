import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Store } from '@/db/store';
import { authenticateKey, noteDenial } from '@/lib/auth/keys';
import { problemResponse } from '@/lib/base/problem';
import { receiver } from '@/lib/ingest/receive';

const ROUTE = /^\/+api\/v1\/lineage(\/batch)?\/?(\?|$)/;

/** Answers emitters before Next's router sees them, which would cap the rate. Returns false for any other request. */
export function ingestAhead(store: Store): (request: IncomingMessage, response: ServerResponse) => boolean {
  const receive = receiver(store);
  return (request, response) => {
    const { method, url = '', headers } = request;
    const route = method === 'POST' && (headers.authorization || !headers.cookie) ? ROUTE.exec(url) : null;
    if (!route) return false;
    const upload = {
      header: (name: string) => headers[name]?.toString(),
      body: request.iterator({ destroyOnReturn: false }),
    };
    void authenticateKey(store, headers.authorization)
      .then((authentication) => {
        const from = upload.header('x-forwarded-for') ?? request.socket.remoteAddress;
        noteDenial(authentication, 'events:send', { what: `POST /lineage${route[1] ?? ''}`, from });
        return receive(route[1] ? 'batch' : 'event', authentication, upload);
      })
      .catch(problemResponse)
      .then(({ status, headers: own, body }) => {
        response
          .writeHead(status, { ...own, 'x-content-type-options': 'nosniff', 'content-length': Buffer.byteLength(body) })
          .end(body);
        // A client that is still sending reads the refusal only once the rest of its body has gone somewhere.
        request.resume();
      });
    return true;
  };
}
