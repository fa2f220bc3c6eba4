import { AggregatorRegistry, Gauge, Registry } from 'prom-client';
import { selectConnectorStates } from '@/db/queries/connectors';
import { logSize } from '@/db/queries/log';
import { countTasks } from '@/db/queries/tasks';
import type { Reader } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { listConnectors } from '@/lib/connectors/connectors';
import { isRelay } from '@/lib/connectors/relay/outbox';
import { otherReadings, ownReadings } from '@/lib/ingest/meters';

export const METRICS_TYPE: string = Registry.PROMETHEUS_CONTENT_TYPE;

const QUEUES = { exports: 'export', notices: 'delivery', commits: 'commit-check' } as const;

/** This process's ingest meters, and the queues of the whole installation. */
export async function metricsText(db: Reader): Promise<string> {
  const registry = AggregatorRegistry.aggregate(
    await Promise.all([ownReadings, ...otherReadings].map((read) => read())),
  );
  const registers = [registry];
  const size = await logSize(db);
  new Gauge({ name: 'nachweis_log_entries', help: 'Entries in the evidence log', registers }).set(size);
  new Gauge({ name: 'process_resident_memory_bytes', help: 'Resident memory', registers }).set(
    process.memoryUsage.rss(),
  );
  const depth = new Gauge({ name: 'nachweis_queue_depth', help: 'Work that waits', labelNames: ['queue'], registers });
  for (const [queue, kind] of Object.entries(QUEUES)) depth.set({ queue }, await countTasks(db, kind));
  const lag = new Gauge({
    name: 'nachweis_relay_lag_entries',
    help: 'Log entries that a relay has yet to pass',
    labelNames: ['connector'],
    registers,
  });
  const states = byId(await selectConnectorStates(db));
  for (const { id, name } of (await listConnectors(db)).filter(isRelay))
    lag.set({ connector: name }, size - 1 - Number(states.get(id)?.cursor ?? -1));
  return registry.metrics();
}
