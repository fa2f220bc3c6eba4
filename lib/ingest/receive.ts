import type { Store } from '@/db/store';
import type { Authentication } from '@/lib/auth/keys';
import { authorize } from '@/lib/auth/permissions';
import { required } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { jsonResponse, type PlainResponse, problemResponse } from '@/lib/base/problem';
import { readBody, type Upload } from '@/lib/base/read-body';
import { LIMITS } from '@/lib/openlineage/limits';
import { splitBatch } from '@/lib/openlineage/split-batch';
import type { Outcome } from './ingest';
import { meters } from './meters';
import { ingestQueue } from './queue';
import type { BatchResponse, Receipt } from './receipt';
import { UNIDENTIFIED } from './sources';

export type Receive = (
  shape: 'event' | 'batch',
  authentication: Authentication,
  upload: Upload,
) => Promise<PlainResponse>;

function eventResponse(outcome: Outcome): PlainResponse {
  if (outcome instanceof HttpError) return problemResponse(outcome);
  // Most clients throw the body away.
  return jsonResponse(outcome.duplicate ? 200 : 201, outcome, { 'nachweis-event-id': outcome.id });
}

function batchResponse(outcomes: Outcome[]): PlainResponse {
  const receipts = outcomes.filter((one): one is Receipt => !(one instanceof HttpError));
  const failed = outcomes.flatMap((one, index) =>
    one instanceof HttpError ? { index, reason: one.message, retriable: false } : [],
  );
  return jsonResponse(200, {
    status: failed.length > 0 ? 'partial_success' : 'success',
    summary: { received: outcomes.length, successful: receipts.length, failed: failed.length },
    failed_events: failed,
    receipts,
  } satisfies BatchResponse);
}

/** The handler of both lineage routes. Beyond `capacity` bytes of requests in memory it answers 503. */
export function receiver(store: Store, capacity: number = 2 * LIMITS.requestBytes): Receive {
  const submit = ingestQueue(store);
  let held = 0;
  const receive: Receive = async (shape, authentication, upload) => {
    const sender =
      'principal' in authentication
        ? authentication.principal
        : { id: authentication.keyId ?? UNIDENTIFIED, namespaces: null };
    let mine = 0;
    const hold = (bytes: number): void => {
      if (held + bytes > capacity) throw new HttpError(503, 'refusal.overloaded');
      held += bytes;
      mine += bytes;
    };
    try {
      if ('refusal' in authentication) throw authentication.refusal;
      authorize(authentication.principal, 'events:send');
      const body = await readBody(upload, shape === 'event' ? LIMITS.eventBytes : LIMITS.requestBytes, hold);
      const events = shape === 'event' ? [body] : splitBatch(body);
      const outcomes = await submit(sender, events);
      return shape === 'event' ? eventResponse(required(outcomes[0], 'outcome')) : batchResponse(outcomes);
    } catch (error) {
      // The sender learns the cause even if noting it fails.
      if (error instanceof HttpError) await submit(sender, [error]).catch(() => undefined);
      return problemResponse(error);
    } finally {
      held -= mine;
    }
  };
  return async (route, authentication, upload) => {
    const stop = meters.seconds.startTimer({ route });
    const answer = await receive(route, authentication, upload);
    stop({ status: answer.status });
    return answer;
  };
}
