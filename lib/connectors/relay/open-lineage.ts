import type { Connector, ConnectorKind, Turn } from '../connector';
import { bearer, call } from '../http';
import type { Send } from './deliver';
import { drain } from './outbox';
import { testRelay } from './test-relay';

const endpointOf = ({ url }: Connector): string => (new URL(url).pathname === '/' ? `${url}/api/v1/lineage` : url);

function senderFor({ connector, secret }: Turn<number>): Send {
  return async ({ bytes, erased }) => {
    if (erased) return { status: 'left-out', detail: { key: 'refusal.erased' } };
    await call(endpointOf(connector), 'POST', bearer(secret), bytes);
    return { status: 'accepted' };
  };
}

/** Forwards the bytes unchanged. The same bytes are stored once, so two instances that relay to each other come to rest. */
export const openLineageRelay: ConnectorKind<number> = {
  needs: [],
  takes: ['secret'],
  everyMs: 1000,
  test: (turn) =>
    testRelay(turn, senderFor(turn), { url: endpointOf(turn.connector), headers: bearer(turn.secret), body: {} }),
  step: (turn) => drain(turn, 0, senderFor(turn)),
};
