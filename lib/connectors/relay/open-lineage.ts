import type { Connector, ConnectorKind } from '../connector';
import { bearer, call } from '../http';
import { drain, refusesEvent } from './outbox';

const endpointOf = ({ url }: Connector): string => (new URL(url).pathname === '/' ? `${url}/api/v1/lineage` : url);

/** Forwards the bytes unchanged. The same bytes are stored once, so two instances that relay to each other come to rest. */
export const openLineageRelay: ConnectorKind<number> = {
  needs: [],
  takes: ['secret'],
  everyMs: 1000,
  // An empty event is refused as such only by a server that is there and has let us in.
  test: ({ connector, secret }) =>
    call(endpointOf(connector), 'POST', bearer(secret), {}).catch(
      (error) => refusesEvent(error) || Promise.reject(error),
    ),
  step: (turn) =>
    drain(turn, 0, async ({ bytes, erased }) => {
      if (erased) return { status: 'left-out', detail: { key: 'refusal.erased' } };
      await call(endpointOf(turn.connector), 'POST', bearer(turn.secret), bytes);
      return { status: 'accepted' };
    }),
};
