import { type ReceivedEventRow, selectEvents } from '@/db/queries/events';
import type { Store, Transaction } from '@/db/store';
import { byId, idsOf, required } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import { eventId, type IncomingEvent, keepEvents } from '@/lib/evidence/keep-events';
import { readEvents } from '@/lib/evidence/read-events';
import { say } from '@/lib/language/translate';
import { asReceived } from '@/lib/openlineage/as-received';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { withoutSecrets } from '@/lib/openlineage/secrets';
import { projectEvents } from './project-events';
import { type Receipt, warningMessage } from './receipt';
import { type Arrival, noteArrivals } from './sources';

export interface Sender {
  id: string;
  namespaces: string[] | null;
  environment?: string;
}

/** An event's bytes, or a refusal that was settled before there were any and is only to be noted. */
export interface Submission {
  sender: Sender;
  content: Buffer | HttpError;
}

export type Outcome = Receipt | HttpError;

/** A damaged event can warn thousands of times. */
const WARNINGS_KEPT = 50;

function admit({ sender, content }: Submission): IncomingEvent | HttpError {
  if (content instanceof HttpError) return content;
  try {
    const environment = otherEnvironment(sender.environment);
    const event = parseEvent(content, environment);
    const namespace = (event.job?.name ?? event.datasets[0]?.sent)?.namespace ?? '';
    if (sender.namespaces && !sender.namespaces.includes(namespace)) {
      return new HttpError(403, 'refusal.namespace', {
        namespace: withoutSecrets(namespace),
        allowed: sender.namespaces.join(', '),
      });
    }
    return {
      id: eventId(content, environment),
      event,
      bytes: content,
      source: environment ? `${sender.id}@${environment}` : sender.id,
    };
  } catch (error) {
    if (error instanceof HttpError) return error;
    throw error;
  }
}

/** An erased event that is sent again must not bring back what was erased, so its outline stands in for it. */
async function withErasures(
  tx: Transaction,
  events: IncomingEvent[],
  earlier: ReceivedEventRow[],
): Promise<IncomingEvent[]> {
  const erased = earlier.filter(({ erasedBy }) => erasedBy !== null).map(({ id }) => id);
  if (erased.length === 0) return events;
  const outlines = await readEvents(tx, erased);
  return events.map((one) => ({ ...one, event: outlines.get(one.id) ?? one.event }));
}

async function commit(
  tx: Transaction,
  submissions: Submission[],
  admitted: (IncomingEvent | HttpError)[],
): Promise<Outcome[]> {
  const now = Date.now();
  const sent = admitted.filter((one): one is IncomingEvent => !(one instanceof HttpError));
  const earlier = await selectEvents(tx, idsOf(sent));
  const kept = await keepEvents(tx, sent, byId(earlier), now);
  const events = (await withErasures(tx, sent, earlier)).map(({ id, event }, index) => ({
    id,
    event: asReceived(event, required(kept[index], 'log entry').receivedAt),
  }));
  // Projecting a repeat changes nothing, and gives its receipt the present answer.
  const projections = await projectEvents(tx, events);
  const arrivals: Arrival[] = [];
  let next = 0;
  const outcomes = admitted.map((one, index): Outcome => {
    const sourceId = required(submissions[index], 'submission').sender.id;
    if (one instanceof HttpError) {
      arrivals.push({ sourceId, result: 'refused', messages: [one.reason], eventId: null });
      return one;
    }
    const { position, duplicate, receivedAt } = required(kept[next], 'log entry');
    const { event } = required(events[next], 'event');
    const { warnings: linking, activityId, edges, datasets } = required(projections[next++], 'projection');
    const warnings = [...linking, ...event.warnings].slice(0, WARNINGS_KEPT);
    arrivals.push({
      sourceId,
      result: duplicate ? 'duplicate' : 'stored',
      messages: duplicate ? [] : warnings.map(warningMessage),
      eventId: one.id,
    });
    return {
      id: one.id,
      index: position,
      duplicate,
      receivedAt: isoTime(receivedAt),
      edges,
      datasets,
      activityId,
      warnings: warnings.map((warning) => ({ code: warning.code, message: say('en', warningMessage(warning)) })),
    };
  });
  await noteArrivals(tx, arrivals, now);
  return outcomes;
}

/** The one write path. Events, their projections and their findings are on disk together before this resolves. */
export async function ingest(store: Pick<Store, 'transaction'>, submissions: Submission[]): Promise<Outcome[]> {
  const admitted = submissions.map(admit);
  return store.transaction((tx) => commit(tx, submissions, admitted));
}
