import { isPresent } from '@/lib/base/collections';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import { withDagTags } from '@/lib/openlineage/airflow';
import { asDbtMeant } from '@/lib/openlineage/dbt';
import {
  type JobReport,
  type LineageEvent,
  mapSaid,
  type Processing,
  type RunReference,
  type RunReport,
  type Said,
  type Tag,
} from '@/lib/openlineage/event';
import { readLegalBasis } from '@/lib/openlineage/legal-basis';
import { isUuid, type Name } from '@/lib/openlineage/naming';
import { type Named, type ResolvedMention, resolveDatasetsOf } from './resolve-datasets';
import { type ResolvedJob, resolveJob } from './resolve-name';
import type { Rules } from './rules';

/** An event with the names that its job and datasets go by, and with the purposes that its tags state. */
export interface ResolvedEvent extends LineageEvent {
  id: string;
  datasets: ResolvedMention[];
  names: Named[];
  /** Its names may hold secrets. */
  sent: LineageEvent;
  formerJobIds: string[];
  /** The event is about one SQL statement, with this runId, of what is now its job and run. */
  statement: string | null;
  tagged: Said<Processing>;
  runTagged: Said<Processing>;
}

const STATEMENT_NAME = /^[._-](sql|query|statement|stmt)[._-]?\d+$/i;

/** dbt's structured logs and Airflow's hooks report each statement as a child job. */
function isStatement({ name, type, processing }: JobReport, parent: RunReference): boolean {
  const suffix = name.name.startsWith(parent.job.name) ? name.name.slice(parent.job.name.length) : null;
  const kind = type?.jobType?.toUpperCase() ?? '';
  if (processing || suffix === '') return false;
  if (/^(SQL|QUERY|STATEMENT)$/.test(kind)) return suffix !== null || /\d{4}|[0-9a-f]{8}/.test(name.name);
  return kind === '' && STATEMENT_NAME.test(suffix ?? '');
}

/** Spark calls an application so until it has read its name. */
export const PROVISIONAL_NAME = 'unknown';

export function isProvisional(job: Name, runId: string | null | undefined): boolean {
  return job.name === PROVISIONAL_NAME && isUuid(runId ?? '');
}

function processingIn(tags: Tag[], { vocabulary }: Rules): Processing {
  const meanings = tags.flatMap((tag) => vocabulary(tag) ?? []);
  const first = (wanted: string): string | null => meanings.find(({ topic }) => topic === wanted)?.value ?? null;
  return { purpose: first('purpose'), legalBasis: mapSaid(first('legal_basis'), readLegalBasis) ?? null };
}

const SILENT = { processing: undefined, tags: undefined, owners: undefined, type: undefined, declared: undefined };

/** The statement's event as one of its parent's run. */
function asPartOf(parent: RunReference, job: JobReport, run: RunReport): [JobReport, RunReport] {
  return [
    { ...job, ...SILENT, name: parent.job, facets: [] },
    { ...run, runId: parent.runId, parent: undefined, tags: undefined },
  ];
}

function nameOfJob(job: JobReport, run: RunReport | null, rules: Rules): ResolvedJob {
  const kind = job.type?.jobType?.toUpperCase();
  // Without its parent, a statement is a run of the job that its name begins with.
  const whole =
    kind === 'SQL' || kind === 'QUERY' ? job.name.name.replace(/(?<=.)\.(sql|query)\.\d+$/, '') : job.name.name;
  if (whole === job.name.name && !/[0-9a-f]{12}/i.test(whole)) return resolveJob(job.name, rules);
  const runIds = [run?.runId, run?.parent?.runId, run?.parent?.root?.runId].filter(isPresent);
  return resolveJob({ ...job.name, name: whole }, rules, runIds, kind === 'SQL_JOB');
}

/** `named` is the name that a provisional job turned out to have. */
export function resolveEvent({ id, event: sent }: IdentifiedEvent, rules: Rules, named?: Name): ResolvedEvent {
  const event = withDagTags(asDbtMeant(sent));
  const whole = event.job && event.run?.parent && isStatement(event.job, event.run.parent) ? event.run.parent : null;
  const [job, run] = whole && event.job && event.run ? asPartOf(whole, event.job, event.run) : [event.job, event.run];
  const own = job && (named ? { name: named, formerIds: [] } : nameOfJob(job, run, rules));
  const { datasets, lineage, names } = resolveDatasetsOf(event, rules, own?.name);
  // Spark's jobs go on calling their application by its provisional name, though their own begins with the real one.
  const application = job?.type?.integration?.toUpperCase() === 'SPARK' && /^([^.]+)\./.exec(job.name.name)?.[1];
  const reference = ({ job: name, runId }: RunReference): RunReference => ({
    job: resolveJob(application && isProvisional(name, runId) ? { ...name, name: application } : name, rules, [runId])
      .name,
    runId,
  });
  return {
    id,
    environment: event.environment,
    producer: event.producer,
    type: event.type,
    time: event.time,
    job: job && own && (own.name !== job.name || lineage !== job.lineage) ? { ...job, name: own.name, lineage } : job,
    run: run?.parent
      ? { ...run, parent: { ...reference(run.parent), root: run.parent.root && reference(run.parent.root) } }
      : run,
    datasets,
    warnings: event.warnings,
    names,
    sent,
    formerJobIds: own?.formerIds ?? [],
    statement: whole && (event.run?.runId ?? null),
    tagged: mapSaid(job?.tags, (tags) => processingIn(tags, rules)),
    runTagged: mapSaid(run?.tags, (tags) => processingIn(tags, rules)),
  };
}
