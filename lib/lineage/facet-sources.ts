import type { FacetRow } from '@/db/queries/facets';
import { sortByFields } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { oncePerText } from '@/lib/base/memo';
import { dbtNodeKind } from '@/lib/openlineage/dbt';
import { jobIdOf } from './identity';
import type { ResolvedMention } from './naming/resolve-datasets';
import type { ResolvedEvent } from './naming/resolve-event';

// What is known of a dataset is the union of each source's latest statement. Only that source takes it back.

/** A run's tags, as they are kept with its job or its model's table. */
export const RUN_TAGS = 'run:tags';
/** The source of a job's tags that describe the table it writes. */
export const MODEL = 'model';

/** A source begins with what it did. One that `replaced` the table has listed all its columns. */
export const ROLE = { read: 'r', wrote: 'w', replaced: 'x' } as const;

/** Ends a source that tags one day or file of a dataset at a time. */
export const OF_A_PART = '*';

const digestOf = oncePerText(2 ** 16, (text) => digest(text));

/** A DatasetEvent has no job, so its source is the tool that sent it, in whichever version. */
export function sourceOfTool(producer: string): string {
  return ROLE.wrote + digestOf(producer.replace(/[/@:-]v?\d+(\.\d+)+[\w.+-]*|\/[0-9a-f]{7,40}(?=\/|$)/g, ''));
}

/** A job is one source for what it reads, and one for what it writes. */
export function sourceOf(event: ResolvedEvent, { side, change, partition }: ResolvedMention, facet: string): string {
  const { job, statement, sent } = event;
  // A declared dataset and the flows that name it say the same, and are withdrawn together.
  if (job?.declared) return sourceOfTool('urn:nachweis:declared');
  if (!job) return sourceOfTool(event.producer);
  // Whichever of dbt's jobs says it, it comes from the one description of that table.
  if ((facet === RUN_TAGS || facet === 'ownership') && dbtNodeKind(job)) return sourceOfTool('dbt');
  const whole = facet === 'schema' && /^(CREATE|OVERWRITE|ALTER)$/.test(change?.state ?? '');
  const role = side === 'input' ? ROLE.read : whole ? ROLE.replaced : ROLE.wrote;
  const part = facet === 'schema' ? '' : (partition ?? '');
  const position = statement ? (/\D(\d{1,3})$/.exec(sent.job?.name.name ?? '')?.[1] ?? '') : '';
  const mark = facet === 'tags' && partition !== undefined ? OF_A_PART : '';
  return role + jobIdOf(job.name) + (part || position ? digestOf(`${part} ${position}`) : '') + mark;
}

/** The rows that had been sent by `asOf`, oldest first, each with the time of its last sending that is known to lie before. */
export function sentBy(rows: FacetRow[], asOf: number = Number.POSITIVE_INFINITY): FacetRow[] {
  const sent = rows
    .filter(({ firstSeen }) => firstSeen <= asOf)
    .map((row) => (row.lastSeen <= asOf ? row : { ...row, lastSeen: row.firstSeen }));
  return sortByFields(sent, 'lastSeen', 'stamp');
}

/** Of one source's rows, oldest first, those of its latest event. One event may name several parts of a dataset. */
export function latestStatement(rows: FacetRow[]): FacetRow[] {
  const last = rows.at(-1);
  return rows.filter((row) => row.eventId === last?.eventId && row.lastSeen === last.lastSeen);
}
