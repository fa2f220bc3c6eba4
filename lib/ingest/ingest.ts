import { isStorageFault } from '@/db/engine';
import { selectEvents } from '@/db/queries/events';
import type { Store, Transaction } from '@/db/store';
import { together } from '@/db/turns';
import { byId, required } from '@/lib/base/collections';
import { Refusal } from '@/lib/base/refusal';
import { isoTime } from '@/lib/base/time';
import { eventId, type IncomingEvent, type Kept, keepEvents } from '@/lib/evidence/keep-events';
import { readEvents } from '@/lib/evidence/read-events';
import { say } from '@/lib/language/translate';
import { loadRules } from '@/lib/lineage/naming/rules';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { parseEvent } from '@/lib/openlineage/parse-event';
import type { Scan } from '@/lib/openlineage/scan-value';
import { withoutSecrets } from '@/lib/openlineage/secrets';
import { recurringReadings } from '@/lib/openlineage/unread-facets';
import { type Projection, projectAll, projectEvents } from './project-events';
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
  content: Buffer | Refusal;
  /** What cutting the event out of its batch has shown. */
  scan?: Scan;
}

export type Outcome = Receipt | Refusal;

/** A damaged event can warn thousands of times. */
const WARNINGS_KEPT = 50;

function admit({ sender, content, scan }: Submission): IncomingEvent | Refusal {
  if (content instanceof Refusal) return content;
  try {
    const environment = otherEnvironment(sender.environment);
    const event = parseEvent(content, environment, recurringReadings, scan);
    const namespace = (event.job?.name ?? event.datasets[0]?.sent)?.namespace ?? '';
    if (sender.namespaces && !sender.namespaces.includes(namespace)) {
      return new Refusal(403, 'refusal.namespace', {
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
    if (error instanceof Refusal) return error;
    throw error;
  }
}

async function keepAndProject(
  tx: Transaction,
  events: IncomingEvent[],
  now: number,
  wary: boolean,
): Promise<[Kept[], Projection[]]> {
  const [stored, rules] = await together([
    selectEvents(
      tx,
      events.map(({ id }) => id),
    ),
    loadRules(tx),
  ]);
  const earlier = byId(stored);
  // Projecting a repeat changes nothing, and gives its receipt the present answer.
  // An erased event that is sent again must not bring back what was erased.
  const erased = [...earlier.values()].filter(({ erasedBy }) => erasedBy !== null).map(({ id }) => id);
  const outlines = erased.length > 0 ? await readEvents(tx, erased) : null;
  for (const one of events) one.event = outlines?.get(one.id) ?? one.event;
  const kept = keepEvents(tx, events, earlier, now);
  // The database writes the log while the projections are worked out, unless they may have to be undone alone.
  return wary ? [await kept, await projectEvents(tx, events)] : together([kept, projectAll(tx, events, rules)]);
}

async function commit(
  tx: Transaction,
  submissions: Submission[],
  admitted: (IncomingEvent | Refusal)[],
  wary: boolean,
): Promise<Outcome[]> {
  const now = Date.now();
  const events = admitted.filter((one): one is IncomingEvent => !(one instanceof Refusal));
  const [kept, projections] = await keepAndProject(tx, events, now, wary);
  const arrivals: Arrival[] = [];
  let next = 0;
  const outcomes = admitted.map((one, index): Outcome => {
    const sourceId = required(submissions[index], 'submission').sender.id;
    if (one instanceof Refusal) {
      arrivals.push({ sourceId, result: 'refused', messages: [one.reason], eventId: null });
      return one;
    }
    const { position, duplicate, receivedAt } = required(kept[next], 'log entry');
    const { warnings: linking, activityId, edges, datasets } = required(projections[next++], 'projection');
    const warnings = [...linking, ...one.event.warnings].slice(0, WARNINGS_KEPT);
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
  try {
    return await store.transaction((tx) => commit(tx, submissions, admitted, false));
  } catch (error) {
    if (isStorageFault(error)) throw error;
    // An event that cannot be projected is stored all the same.
    return store.transaction((tx) => commit(tx, submissions, admitted, true));
  }
}
