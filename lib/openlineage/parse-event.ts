import { isUtf8 } from 'node:buffer';
import { HttpError } from '@/lib/base/http-error';
import { placeNames } from './environment';
import { EVENT_TYPES, type EventType, type LineageEvent, type Warning } from './event';
import { type EventTime, parseEventTime } from './event-time';
import { isObject } from './facets';
import { parseJson } from './json';
import type { Name } from './naming';
import { readDataset, readDatasets } from './read-dataset';
import { readJob } from './read-job';
import { readRun } from './read-run';
import { storable } from './text';

type Raw = Record<string, unknown>;

const excerpt = (value: unknown): string => storable(JSON.stringify(value).slice(0, 80));
const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

function objectAt(value: unknown, field: string): Raw {
  if (!isGiven(value)) throw new HttpError(400, 'refusal.missing', { field });
  if (!isObject(value)) throw new HttpError(400, 'refusal.not-object', { field });
  return value;
}

function textAt(value: unknown, field: string): string {
  if (!isGiven(value)) throw new HttpError(400, 'refusal.missing', { field });
  if (typeof value !== 'string' || !value.trim()) throw new HttpError(400, 'refusal.not-text', { field });
  return storable(value);
}

function nameAt(raw: Raw, field: string): Name {
  return { name: textAt(raw.name, `${field}.name`), namespace: textAt(raw.namespace, `${field}.namespace`) };
}

function readTime(value: unknown, warnings: Warning[]): EventTime {
  const time = parseEventTime(textAt(value, 'eventTime'));
  if (!time) throw new HttpError(400, 'refusal.event-time', { value: excerpt(value) });
  if (!time.zoned) warnings.push({ code: 'time-without-zone' });
  return { ms: time.ms, nanos: time.nanos };
}

function readType(value: unknown, warnings: Warning[]): EventType | null {
  if (!isGiven(value)) return null;
  const type = EVENT_TYPES.find((known) => typeof value === 'string' && known === value.toUpperCase());
  if (!type) warnings.push({ code: 'event-type-unknown', values: { value: excerpt(value) } });
  return type ?? 'OTHER';
}

/** Strict about what identifies the event, and throws a HttpError there. Every other flaw is a warning. */
export function parseEvent(bytes: Buffer, environment: string | null = null): LineageEvent {
  const event = readEvent(parseJson(bytes), environment, isUtf8(bytes));
  if (environment) placeNames([event.job, event.run, event.datasets], environment);
  return event;
}

function readEvent(raw: unknown, environment: string | null, utf8: boolean): LineageEvent {
  if (Array.isArray(raw)) throw new HttpError(400, 'refusal.array-not-event');
  if (!isObject(raw)) throw new HttpError(400, 'refusal.not-event');
  const warnings: Warning[] = [];
  const time = readTime(raw.eventTime, warnings);
  const type = readType(raw.eventType, warnings);
  if (!utf8) warnings.push({ code: 'not-utf8' });
  const producer = typeof raw.producer === 'string' ? raw.producer : '';
  if (!producer) warnings.push({ code: 'producer-missing' });

  if (isGiven(raw.dataset) && !isGiven(raw.job) && !isGiven(raw.run)) {
    nameAt(objectAt(raw.dataset, 'dataset'), 'dataset');
    const datasets = readDataset(raw.dataset, 'output', 'dataset', warnings);
    return { environment, producer, type, time, job: null, run: null, datasets, warnings };
  }
  const job = objectAt(raw.job, 'job');
  const run = isGiven(raw.run) ? objectAt(raw.run, 'run') : null;
  // Filed as static lineage, a FAIL without its run would vanish.
  if (!run && type && type !== 'OTHER' && !String(raw.schemaURL).endsWith('JobEvent')) {
    throw new HttpError(400, 'refusal.missing', { field: 'run.runId' });
  }
  return {
    environment,
    producer,
    type,
    time,
    job: readJob(nameAt(job, 'job'), job.facets, warnings),
    run:
      run &&
      readRun(textAt(typeof run.runId === 'number' ? String(run.runId) : run.runId, 'run.runId'), run.facets, warnings),
    datasets: [...readDatasets(raw.inputs, 'input', warnings), ...readDatasets(raw.outputs, 'output', warnings)],
    warnings,
  };
}
