import type { Values } from '@/lib/language/translate';
import type { EventTime } from './event-time';
import type { Facet } from './facets';
import type { Name } from './naming';

/** In the order that decides between events with the same time: a later entry wins. */
export const EVENT_TYPES = ['OTHER', 'START', 'RUNNING', 'COMPLETE', 'ABORT', 'FAIL'] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export interface Warning {
  code:
    | 'dataset-malformed'
    | 'dataset-near-miss'
    | 'event-type-unknown'
    | 'facet-malformed'
    | 'legal-basis-invalid'
    | 'namespace-near-miss'
    | 'namespace-no-scheme'
    | 'not-utf8'
    | 'producer-missing'
    | 'projection-failed'
    | 'run-id-not-uuid'
    | 'time-in-future'
    | 'time-without-zone';
  values?: Values;
}

/** What an event says about a facet: nothing (undefined), that it is removed (null), or its new value. */
export type Said<T> = T | null | undefined;

export interface Processing {
  purpose: string | null;
  legalBasis: string | null;
}

export interface Tag {
  key: string;
  value: string;
  field: string | null;
}

export interface Field {
  name: string;
  type: string | null;
  description: string | null;
}

export interface Check {
  name: string;
  column: string | null;
  expected: string | null;
  actual: string | null;
  /** It says what it found, though that may have been erased since. */
  measured: boolean;
  /** Its authors set it to warn, and not to stop the pipeline. */
  warns: boolean;
}

export interface Transformation {
  type: string;
  subtype: string | null;
  masking: boolean;
}

/** A source with a `fromColumn` and no `toColumn` affects the whole target. With neither, it is a plain edge. */
export interface StatedSource {
  from: Name;
  fromColumn: string | null;
  toColumn: string | null;
  transformations: Transformation[];
}

export type StatedLineage = { target: Name; sources: StatedSource[] }[];

export interface DatasetMention {
  /** A DatasetEvent's dataset is an output: the event describes what it is made of. */
  side: 'input' | 'output';
  sent: Name;
  facets: [name: string, deleted: boolean][];
  /** Its fields as JSON text. Thousands of mentions stay in memory, and text spares the garbage collector. */
  schema: Said<string>;
  tags: Said<Tag[]>;
  owners: Said<Tag[]>;
  symlinks: Name[];
  type: Said<string>;

  change: { state: string; previous: Name | null } | null;
  /** Nothing that it held before is left. A view goes on showing what its sources hold. */
  replacedBy?: 'nothing' | 'content' | 'view';
  lineage: Said<StatedLineage>;
  columnLineage: Said<StatedLineage>;
  failedChecks: Check[];
}

export interface RunReference {
  job: Name;
  runId: string;
}

export interface ProvenanceClaim {
  commit: string | null;
  signed: boolean | null;
  path: string | null;
  sha256: string | null;
}

export interface JobReport {
  name: Name;
  facets: [name: string, deleted: boolean][];
  processing: Said<Processing>;
  tags: Said<Tag[]>;
  owners: Said<Tag[]>;
  type: Said<Facet<'jobType'>>;
  /** A person's statement rather than a system's report. The latest replaces all earlier ones. */
  declared: Said<Facet<'nachweis_declared'>>;
  location: Said<{ commit: string | null; repository: string | null }>;
  lineage: Said<StatedLineage>;
}

export interface RunReport {
  runId: string;
  parent: Said<RunReference & { root: RunReference | null }>;
  provenance: Said<ProvenanceClaim>;
  tags: Said<Tag[]>;
  error: Said<string>;
  user: Said<string>;
  failedChecks: Check[];
  dagTags: Tag[] | undefined;
}

/** A RunEvent has a job and a run, a JobEvent a job alone, a DatasetEvent neither. */
export interface LineageEvent {
  /** Null for production. It comes from the sender's key, not from the event. */
  environment: string | null;
  producer: string;
  type: EventType | null;
  time: EventTime;
  job: JobReport | null;
  run: RunReport | null;
  datasets: DatasetMention[];
  warnings: Warning[];
}

export function mapSaid<T, U>(said: Said<T>, map: (value: T) => U): Said<U> {
  return said === null || said === undefined ? (said as null | undefined) : map(said);
}

export function isWarning(severity: string | null): boolean {
  return /^(warn|warning|info)$/i.test(severity ?? '');
}
