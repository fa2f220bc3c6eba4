import { Counter, Gauge, Histogram } from 'prom-client';
import { perProcess } from '@/lib/base/per-process';

interface Meters {
  events: Counter<'result'>;
  refusals: Counter<'cause'>;
  seconds: Histogram<'route' | 'status'>;
  waiting: Gauge;
}

export const meters: Meters = perProcess('meters', () => ({
  events: new Counter({
    name: 'nachweis_events_total',
    help: 'Events received over HTTP: stored, duplicate or refused',
    labelNames: ['result'],
    registers: [],
  }),
  refusals: new Counter({
    name: 'nachweis_refusals_total',
    help: 'Refused events and requests',
    labelNames: ['cause'],
    registers: [],
  }),
  seconds: new Histogram({
    name: 'nachweis_ingest_seconds',
    help: 'From a request’s headers to its answer, the commit included',
    labelNames: ['route', 'status'],
    registers: [],
  }),
  waiting: new Gauge({ name: 'nachweis_ingest_waiting', help: 'Events that wait for a commit', registers: [] }),
}));

/** This thread's, in the form that prom-client adds up. */
export const ownReadings = (): Promise<object[]> => Promise.all(Object.values(meters).map((meter) => meter.get()));

/** Of the other threads that take events. */
export const otherReadings = perProcess('readings', (): (typeof ownReadings)[] => []);
