import { Gauge, Registry } from 'prom-client';
import { logSize } from '@/db/queries/log';
import { countWaiting } from '@/db/queries/queues';
import type { Reader } from '@/db/store';
import { meters } from '@/lib/ingest/meters';

export const METRICS_TYPE: string = Registry.PROMETHEUS_CONTENT_TYPE;

/** This process's ingest meters, and the queues of the whole installation. */
export async function metricsText(db: Reader): Promise<string> {
  const registry = new Registry();
  const registers = [registry];
  for (const meter of Object.values(meters)) registry.registerMetric(meter);
  new Gauge({ name: 'nachweis_log_entries', help: 'Entries in the evidence log', registers }).set(await logSize(db));
  new Gauge({ name: 'process_resident_memory_bytes', help: 'Resident memory', registers }).set(
    process.memoryUsage.rss(),
  );
  const depth = new Gauge({ name: 'nachweis_queue_depth', help: 'Work that waits', labelNames: ['queue'], registers });
  for (const [queue, waiting] of Object.entries(await countWaiting(db))) depth.set({ queue }, waiting);
  return registry.metrics();
}
