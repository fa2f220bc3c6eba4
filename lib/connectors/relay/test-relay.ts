import type { Turn } from '../connector';
import { call, HttpFault } from '../http';
import { refusesEvent, retryRefused, type Send } from './deliver';

interface Probe {
  url: string;
  headers: Record<string, string>;
  /** What is no event to the target. Only a server that is there and has let us in refuses it as such. */
  body: object;
}

/** Rejects unless the target tells events from other requests, and does not refuse the real ones. */
export async function testRelay(turn: Turn<number>, send: Send, { url, headers, body }: Probe): Promise<void> {
  const refusal = await call(url, 'POST', headers, body).then(
    () => undefined,
    (error) => (refusesEvent(error) ? error : Promise.reject(error)),
  );
  const retried = await retryRefused(turn, send, 'now');
  if (retried?.error) throw new Error(`It refuses the latest events. ${retried.error}`);
  if (!refusal || retried?.status === 'accepted') return;
  const elsewhere = await call(`${new URL(url).origin}/nachweis-connection-test`, 'GET', headers).catch(
    (error) => error,
  );
  if (elsewhere instanceof HttpFault && elsewhere.status === refusal.status)
    throw new Error(`It gives every request the same answer. ${refusal.message}`);
}
