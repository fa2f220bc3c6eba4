import { selectRelayed } from '@/db/queries/connectors';
import type { StoredEvent } from '@/db/queries/events';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, sortBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { compose, type Draft, type Part } from '@/lib/emit/compose';
import { listEvents, readEvents } from '@/lib/evidence/read-events';
import { type Arguments, type MessageKey, message } from '@/lib/language/translate';
import { sortByName } from '@/lib/lineage/datasets';
import { identifyDataset, runKeyOf } from '@/lib/lineage/identity';
import { resolveEvent } from '@/lib/lineage/naming/resolve-event';
import { loadRules } from '@/lib/lineage/naming/rules';
import { eventsOfRun, getRuns, type RunSummary } from '@/lib/lineage/runs';
import { canonicalName, type Name } from '@/lib/openlineage/naming';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { isRebuilding } from '@/lib/projections/projector';
import type { Connector, ConnectorKind, Turn } from '../connector';
import { call } from '../http';
import type { Fate } from '../relay/deliver';
import { drain } from '../relay/outbox';
import { testRelay } from '../relay/test-relay';
import { snowflakeHeaders } from './session';

const LIMIT = { name: 1000, edges: 15_000 };
/** Time for a run's other events to arrive. */
const DELAY_MS = 2000;

const endpointOf = ({ url }: Connector): string => `${url}/api/v2/lineage/external-lineage`;

/** One COMPLETE with all that the run's events name, and of their facets those that Snowflake keeps. */
async function wholeRun(db: Reader, run: RunSummary): Promise<Draft & Required<Pick<Draft, 'inputs' | 'outputs'>>> {
  const { items } = await listEvents(db, { ...eventsOfRun(run), limit: 1000 });
  const ids = idsOf(sortBy(items, (one) => Date.parse(one.eventTime)));
  const events = await readEvents(db, ids);
  const sides = { input: new Map<string, Part>(), output: new Map<string, Part>() };
  for (const { side, sent, type, columnLineage } of ids.flatMap((id) => events.get(id)?.datasets ?? [])) {
    const { id, namespace, name } = identifyDataset(sent);
    const stated = groupBy(
      columnLineage?.flatMap(({ sources }) => sources).filter(({ toColumn }) => toColumn !== null) ?? [],
      (source) => source.toColumn,
    );
    const fields = Object.fromEntries(
      Array.from(stated, ([column, own]) => [
        column,
        {
          inputFields: own.map(({ from, fromColumn, transformations }) => ({
            ...canonicalName(from),
            field: fromColumn,
            transformations: transformations.map((one) => ({ ...one, subtype: one.subtype ?? undefined })),
          })),
        },
      ]),
    );
    const facets = {
      ...sides[side].get(id)?.facets,
      ...(type && { datasetType: { datasetType: type.toUpperCase() } }),
      ...(stated.size > 0 && { columnLineage: { fields } }),
    };
    sides[side].set(id, { namespace, name, facets });
  }
  return {
    eventType: 'COMPLETE',
    eventTime: run.endedAt ?? run.lastEventAt,
    job: run.job,
    run: { runId: run.runId },
    inputs: sortByName(sides.input.values()),
    outputs: sortByName(sides.output.values()),
  };
}

async function send(turn: Turn<number>, { id, bytes }: StoredEvent): Promise<Fate> {
  const leftOut = <Key extends MessageKey>(key: Key, ...values: Arguments<Key>): Fate => ({
    status: 'left-out',
    detail: message(key, ...values),
  });
  if (bytes.includes('urn:nachweis:snowflake-history')) return leftOut('relay.own');
  const { job, run } = resolveEvent({ id, event: parseEvent(bytes) }, await loadRules(turn.store));
  const [held] = job && run ? await getRuns(turn.store, [runKeyOf(job.name, run.runId)]) : [];
  if (!job || held?.state !== 'COMPLETE') return leftOut('relay.incomplete');

  const draft = await wholeRun(turn.store, held);
  const { inputs, outputs } = draft;
  if (inputs.length + outputs.length === 0) return leftOut('relay.empty');
  const isTooLong = ({ namespace, name }: Name): boolean => Math.max(namespace.length, name.length) > LIMIT.name;
  if ([job.name, ...inputs, ...outputs].some(isTooLong) || inputs.length * outputs.length > LIMIT.edges)
    return leftOut('relay.tooLarge', LIMIT);

  const event = compose('snowflake-lineage', draft);
  const payload = digest(event);
  if ((await selectRelayed(turn.store, turn.connector.id, { payload })).length > 0) return leftOut('relay.covered');
  await call(endpointOf(turn.connector), 'POST', await snowflakeHeaders(turn), Buffer.from(event));
  const detail = message('relay.sent', { inputs: inputs.length, outputs: outputs.length });
  return { status: 'accepted', payload, detail };
}

export const snowflakeLineage: ConnectorKind<number> = {
  needs: ['account', 'user', 'secret'],
  takes: [],
  everyMs: 1000,
  test: async (turn) =>
    testRelay(turn, (event) => send(turn, event), {
      url: endpointOf(turn.connector),
      headers: await snowflakeHeaders(turn),
      body: { eventType: 'START' },
    }),
  step: async (turn) => !(await isRebuilding(turn.store)) && drain(turn, DELAY_MS, (event) => send(turn, event)),
};
