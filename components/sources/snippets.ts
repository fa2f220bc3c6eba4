const environment = (url: string, key: string): string =>
  `export OPENLINEAGE_URL=${url}\nexport OPENLINEAGE_API_KEY=${key}`;
const settings = (prefix: string, separator: string, url: string, key: string): string =>
  Object.entries({ type: 'http', url, 'auth.type': 'api_key', 'auth.apiKey': key })
    .map(([name, value]) => `${prefix}.transport.${name}${separator}${value}`)
    .join('\n');

const FLINK_JAR = '# Put the jar of io.openlineage:openlineage-flink (Maven) into Flink’s lib folder.';

export const SNIPPETS: Record<string, (url: string, key: string) => string> = {
  dbt: (url, key) => `pip install openlineage-dbt\n${environment(url, key)}\ndbt-ol build`,
  Airflow: (url, key) =>
    `pip install apache-airflow-providers-openlineage\nexport AIRFLOW__OPENLINEAGE__TRANSPORT='${JSON.stringify({ type: 'http', url, auth: { type: 'api_key', apiKey: key } })}'`,
  Spark: (url, key) =>
    `# Add io.openlineage:openlineage-spark_2.12 (or _2.13) to spark.jars.packages.\nspark.extraListeners io.openlineage.spark.agent.OpenLineageSparkListener\n${settings('spark.openlineage', ' ', url, key)}`,
  'Flink 2': (url, key) =>
    `${FLINK_JAR}\n# config.yaml\nexecution.job-status-changed-listeners: io.openlineage.flink.listener.OpenLineageJobStatusChangedListenerFactory\n${settings('openlineage', ': ', url, key)}`,
  'Flink 1': (url, key) =>
    `${FLINK_JAR}\n# config.yaml, in application mode\nexecution.attached: true\n${settings('openlineage', ': ', url, key)}\n\n// In the job, before execute()\nenv.registerJobListener(\n  io.openlineage.flink.OpenLineageFlinkJobListener.builder().executionEnvironment(env).build());`,
  Python: (url, key) =>
    `pip install openlineage-python\n${environment(url, key)}\n\n# from openlineage.client import OpenLineageClient\n# OpenLineageClient().emit(event)`,
  Shell: (url, key) =>
    `export NACHWEIS_URL=${url}\nexport NACHWEIS_API_KEY=${key}\nnachweis run --job scripts/hello -- echo hello`,
  curl: (url, key) =>
    `curl ${url}/api/v1/lineage -H 'Authorization: Bearer ${key}' -H 'Content-Type: application/json' -d '${JSON.stringify({ eventType: 'COMPLETE', eventTime: new Date().toISOString(), producer: 'urn:curl', job: { namespace: 'trial', name: 'hello' }, run: { runId: '0199a000-0000-7000-8000-000000000001' } })}'`,
};

const CLIENT_TAGS = 'export OPENLINEAGE__TAGS__JOB__PURPOSE=billing OPENLINEAGE__TAGS__JOB__LEGAL_BASIS=contract';

/** The line that makes each tool say why it runs. Flink has no way to. */
export const PURPOSE_LINES: Record<string, string> = {
  dbt: '# dbt_project.yml, under models:\n+meta: {purpose: billing, legal_basis: contract}',
  Airflow: 'DAG(..., tags=["purpose:billing", "legal_basis:contract"])',
  Spark: 'spark.openlineage.job.tags purpose:billing;legal_basis:contract',
  Python: CLIENT_TAGS,
  Shell: 'nachweis run --purpose billing --legal-basis contract …',
};
