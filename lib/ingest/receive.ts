import type { Store } from '@/db/store';
import type { Authentication } from '@/lib/auth/keys';
import { demand } from '@/lib/auth/permissions';
import { required } from '@/lib/base/collections';
import { Refusal } from '@/lib/base/http-error';
import { type Answer, jsonAnswer, problemAnswer } from '@/lib/base/problem';
import { readBody, type Upload } from '@/lib/base/read-body';
import { LIMITS } from '@/lib/openlineage/limits';
import { splitBatch } from '@/lib/openlineage/split-batch';
import type { Outcome } from './ingest';
import { meters } from './meters';
import { ingestQueue } from './queue';
import type { BatchAnswer, Receipt } from './receipt';
import { UNIDENTIFIED } from './sources';

export type Receive = (shape: 'event' | 'batch', authentication: Authentication, upload: Upload) => Promise<Answer>;

function eventAnswer(outcome: Outcome): Answer {
  if (outcome instanceof Refusal) return problemAnswer(outcome);
  // Most clients throw the body away.
  return jsonAnswer(outcome.duplicate ? 200 : 201, outcome, { 'nachweis-event-id': outcome.id });
}

function batchAnswer(outcomes: Outcome[]): Answer {
  const receipts = outcomes.filter((one): one is Receipt => !(one instanceof Refusal));
  const failed = outcomes.flatMap((one, index) =>
    one instanceof Refusal ? { index, reason: one.message, retriable: false } : [],
  );
  return jsonAnswer(200, {
    status: failed.length > 0 ? 'partial_success' : 'success',
    summary: { received: outcomes.length, successful: receipts.length, failed: failed.length },
    failed_events: failed,
    receipts,
  } satisfies BatchAnswer);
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
      if (held + bytes > capacity) throw new Refusal(503, 'refusal.overloaded');
      held += bytes;
      mine += bytes;
    };
    try {
      if ('refusal' in authentication) throw authentication.refusal;
      demand(authentication.principal, 'events:send');
      const body = await readBody(upload, shape === 'event' ? LIMITS.eventBytes : LIMITS.requestBytes, hold);
      const events = shape === 'event' ? [body] : splitBatch(body);
      const outcomes = await submit(events.map((content) => ({ sender, content })));
      return shape === 'event' ? eventAnswer(required(outcomes[0], 'outcome')) : batchAnswer(outcomes);
    } catch (error) {
      // The sender learns the cause even if noting it fails.
      if (error instanceof Refusal) await submit([{ sender, content: error }]).catch(() => undefined);
      return problemAnswer(error);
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
