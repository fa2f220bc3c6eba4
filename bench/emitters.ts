// What dbt, Spark and Airflow add to an event, and change with every run.
import { isoTime } from '@/lib/base/time';

export const PRODUCER = 'https://github.com/OpenLineage/OpenLineage/tree/1.37.0/integration';

export const facet = (kind: string, body: object): object => ({
  _producer: PRODUCER,
  _schemaURL: `https://openlineage.io/spec/facets/1-0-1/${kind}Facet.json`,
  ...body,
});

export interface Run {
  id: string;
  at: number;
  /** The partition that it works on. */
  day: string;
  name: string;
  parent: { run: { runId: string }; job: { namespace: string; name: string } };
}

export interface Emitter {
  jobType: { integration: string; jobType: string };
  /** The events before the one that ends a run. */
  opening: string[];
  readsFiles: boolean;
  runFacets(run: Run, count: () => number): object;
}

const engine = (name: string, version: string): object => facet('ProcessingEngineRun', { name, version });

const DBT: Emitter = {
  jobType: { integration: 'DBT', jobType: 'MODEL' },
  opening: ['START'],
  readsFiles: false,
  runFacets: ({ id, parent }) => ({
    processing_engine: engine('dbt', '1.9.4'),
    dbt_run: facet('DbtRunRun', { invocation_id: parent.run.runId }),
    externalQuery: facet('ExternalQueryRun', { externalQueryId: id, source: 'snowflake' }),
  }),
};

const SPARK: Emitter = {
  jobType: { integration: 'SPARK', jobType: 'SQL_JOB' },
  opening: ['START', 'RUNNING'],
  readsFiles: true,
  runFacets: ({ at, parent }, count) => ({
    processing_engine: engine('spark', '3.5.4'),
    spark_properties: facet('Run', { properties: { 'spark.master': 'yarn', 'spark.app.name': parent.job.name } }),
    spark_jobDetails: facet('Run', { jobId: count() }),
    spark_applicationDetails: facet('Run', { applicationId: `application_${at}`, driverHost: `worker-${count()}` }),
  }),
};

const AIRFLOW: Emitter = {
  jobType: { integration: 'AIRFLOW', jobType: 'TASK' },
  opening: ['START'],
  readsFiles: false,
  runFacets: ({ id, at, day, name, parent }, count) => ({
    processing_engine: engine('Airflow', '2.10.5'),
    nominalTime: facet('NominalTimeRun', { nominalStartTime: `${day}T00:00:00Z` }),
    airflow: facet('Run', {
      dag: { dag_id: parent.job.name, schedule_interval: '@daily' },
      dagRun: { run_id: `scheduled__${day}T00:00:00+00:00`, run_type: 'scheduled', start_date: isoTime(at) },
      task: { task_id: name, operator_class: 'SQLExecuteQueryOperator', retries: 2 },
      taskInstance: { try_number: 1, duration: count() / 1000, queued_dttm: isoTime(at) },
      taskUuid: id,
    }),
  }),
};

/** Of ten chains, five are dbt's, three Spark's and two Airflow's. */
export function emitterOf(chain: number): Emitter {
  if (chain % 10 < 5) return DBT;
  return chain % 10 < 8 ? SPARK : AIRFLOW;
}
