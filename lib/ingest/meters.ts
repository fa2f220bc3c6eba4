import { Counter, Gauge, Histogram } from 'prom-client';

interface Meters {
  events: Counter<'result'>;
  refusals: Counter<'cause'>;
  seconds: Histogram<'route' | 'status'>;
  waiting: Gauge;
}

// Next bundles its own copy of this module. Both copies must count on the same meters.
const shared = globalThis as { nachweisMeters?: Meters };

shared.nachweisMeters ??= {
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
};

export const meters: Meters = shared.nachweisMeters;
