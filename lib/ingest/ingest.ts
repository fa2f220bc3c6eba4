import { type ReceivedEventRow, selectEvents } from '@/db/queries/events';
import type { Store, Transaction } from '@/db/store';
import { byId, idsOf, required } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import { type IncomingEvent, keepEvents } from '@/lib/evidence/keep-events';
import { readEvents } from '@/lib/evidence/read-events';
import { say } from '@/lib/language/translate';
import { asReceived } from '@/lib/openlineage/as-received';
import { type Admission, admit, type Submission } from './admit';
import { projectEvents } from './project-events';
import { type Receipt, warningMessage } from './receipt';
import { type Arrival, noteArrivals } from './sources';

export type Outcome = Receipt | HttpError;

/** A damaged event can warn thousands of times. */
const WARNINGS_KEPT = 50;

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

/** The one write path. Events, their projections and their findings are committed together. */
export async function keepAdmitted(tx: Transaction, admissions: Admission[]): Promise<Outcome[]> {
  const now = Date.now();
  const sent = admissions.flatMap(({ incoming }) => (incoming instanceof HttpError ? [] : incoming));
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
  const outcomes = admissions.map(({ sourceId, incoming: one }): Outcome => {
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

export async function ingest(store: Pick<Store, 'transaction'>, submissions: Submission[]): Promise<Outcome[]> {
  const admissions = submissions.map(admit);
  return store.transaction((tx) => keepAdmitted(tx, admissions));
}
