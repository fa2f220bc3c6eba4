import { expect, it } from 'vitest';
import { namePattern } from '@/lib/openlineage/name-pattern';
import { resolveDataset, resolveJob } from './resolve-name';
import { STANDARD_RULES } from './rules';

const ID = '5f0c1d52-7a3e-4b6f-9c11-0d2e3f4a5b61';
const named = (spelling) => {
  const [namespace, name] = spelling.split(/ (?=\S+$)/);
  return { namespace, name };
};
const folded = (spelling) => {
  const { namespace, name } = resolveDataset(named(spelling), STANDARD_RULES).dataset;
  return `${namespace} ${name}`;
};

it.each([
  ['jdbc:postgresql://DB/shop?user=etl public.a', 'postgres://db:5432 shop.public.a'],
  ['postgresql+psycopg2://etl@db/shop shop.public.a', 'postgres://db:5432 shop.public.a'],
  ['jdbc:postgresql://b:5432,a:5432/shop shop.public.a', 'postgres://a:5432,b:5432 shop.public.a'],
  ['jdbc:mysql://db:3306/shop orders', 'mysql://db:3306 shop.orders'],
  ['jdbc:sqlserver://db;databaseName=hr;encrypt=true [dbo].[staff]', 'mssql://db:1433 hr.dbo.staff'],
  ['jdbc:jtds:sqlserver://db:1434/hr dbo.staff', 'mssql://db:1434 hr.dbo.staff'],
  ['sqlserver://db:1433 hr.dbo.staff', 'mssql://db:1433 hr.dbo.staff'],
  [
    'Driver={ODBC Driver 18 for SQL Server};Server=tcp:db,1433;Database=hr;Uid=etl dbo.staff',
    'mssql://db:1433 hr.dbo.staff',
  ],
  ['odbc:Driver={PostgreSQL Unicode};Server=db;Port=5433;Database=shop public.a', 'postgres://db:5433 shop.public.a'],
  ['Data Source=db;Initial Catalog=hr dbo.staff', 'mssql://db:1433 hr.dbo.staff'],
  ['jdbc:oracle:thin:@//erp:1521/erp hr.staff', 'oracle://erp:1521 ERP.HR.STAFF'],
  [
    'jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST=erp)(PORT=1521))(CONNECT_DATA=(SERVICE_NAME=ERP))) hr.staff',
    'oracle://erp:1521 ERP.HR.STAFF',
  ],
  ['oracle://erp erp."HR"."Staff"', 'oracle://erp:1521 ERP.HR."Staff"'],
  ['snowflake://acme-main.snowflakecomputing.com shop.raw.a', 'snowflake://ACME-MAIN SHOP.RAW.A'],
  ['jdbc:snowflake://acme-main.snowflakecomputing.com/?db=shop&warehouse=w raw.a', 'snowflake://ACME-MAIN SHOP.RAW.A'],
  [
    'redshift://dwh.c1x2.eu-central-1.redshift.amazonaws.com:5439 Shop.Public.A',
    'redshift://dwh.eu-central-1:5439 shop.public.a',
  ],
  ['kafka://b2:9092,B1 orders', 'kafka://b1:9092,b2:9092 orders'],
  ['kafka://SASL_SSL://b1:9092 orders', 'kafka://b1:9092 orders'],
  ['databricks://w.example.com `Main`.`crm`.`Customers`', 'unitycatalog://w.example.com main.crm.customers'],
  ['wasbs://raw@lake.blob.core.windows.net a', 'abfss://raw@lake.dfs.core.windows.net a'],
  ['s3://lake visits/dt=2026-03-01/region=eu/part-00000-a1.snappy.parquet', 's3://lake visits'],
  ['s3://lake visits/year=2026/month=3/000000_0', 's3://lake visits'],
  ['s3://lake visits/2026/03/01/07/', 's3://lake visits'],
  ['s3://lake visits/20260301T070000Z/data.csv', 's3://lake visits'],
  ['s3://lake visits/part-00017.csv', 's3://lake visits'],
  ['s3://lake visits/*.parquet', 's3://lake visits'],
  ['s3://lake visits/dt=*/*', 's3://lake visits'],
  ['s3://lake visits/_temporary/0/task_1', 's3://lake visits'],
  [`s3://lake uploads/${ID}.json`, 's3://lake uploads'],
  ['s3://lake exports/2026-03-01/customers.csv', 's3://lake exports/*/customers.csv'],
  ['sftp://files /out/staff_01.03.2026.csv', 'sftp://files /out/staff_*.csv'],
  ['gs://lake out/staff_2026-03.csv', 'gs://lake out/staff_*.csv'],
  ['gs://lake out/staff-1772445600.csv', 'gs://lake out/staff-*.csv'],
  ['gs://lake out/staff-00003-of-00010.avro', 'gs://lake out/staff-*.avro'],
  ['gs://lake airflow/scheduled__2026-03-01T00:00:00+00:00/staff', 'gs://lake airflow/*/staff'],
  ['hdfs://nn /tmp/application_1772445600000_0042/staff', 'hdfs://nn /tmp/application_*/staff'],
  ['bigquery shop-202603.web.clicks_20260301', 'bigquery shop-202603.web.clicks_*'],
  ['bigquery shop.web.clicks_2026*', 'bigquery shop.web.clicks_*'],
  ['bigquery shop.web.clicks$20260301', 'bigquery shop.web.clicks'],
  ['postgres://db shop.public.visits_y2026m03', 'postgres://db:5432 shop.public.visits_*'],
  ['snowflake://A-B shop.raw.visits_2026_03_01', 'snowflake://A-B SHOP.RAW.VISITS_*'],
  ['jdbc:snowflake://a-b.snowflakecomputing.com/?db=d&schema=hr users', 'snowflake://A-B D.HR.USERS'],
  ['jdbc:postgresql://db/shop?currentSchema=hr users', 'postgres://db:5432 shop.hr.users'],
  ['host=db port=5433 dbname=shop public.a', 'postgres://db:5433 shop.public.a'],
  ['bigquery shop:web.clicks', 'bigquery shop.web.clicks'],
  ['s3://lake out/staff_2026-03-01_2026-03-02.csv', 's3://lake out/staff_*.csv'],
  ['s3://lake raw/table=patients/dt=2026-03-01', 's3://lake raw/table=patients'],
  ['s3://lake topics/orders/partition=0/orders+0+0000001000.avro', 's3://lake topics/orders'],
  ['file tmp/tmpvxqhecov/staff.csv', 'file tmp/*/staff.csv'],
  ['postgres://db shop.public.a__dbt_tmp020011124233', 'postgres://db:5432 shop.public.a__dbt_tmp'],
  ['snowflake://A-B D.S.SNOWPARK_TEMP_TABLE_8K2J1QZ0AB', 'snowflake://A-B D.S.SNOWPARK_TEMP_TABLE_*'],
  ['bigquery shop._8a1b22c3d4.anon0f3a9b77c1', 'bigquery shop._8a1b22c3d4.anon*'],
  ['elasticsearch://es logs-2026.03.01', 'elasticsearch://es logs-*'],
])('%s is %s', (sent, name) => {
  expect(folded(sent)).toBe(name);
  expect(folded(name)).toBe(name);
});

it.each([
  'postgres://db:5432 shop.public.Orders',
  'postgres://db:5432 shop.public.scores_2',
  'postgres://db:5432 shop.public.census_2022',
  'postgres://db:5432 shop.public.account_12345678',
  'postgres://db:5432 shop.public.cost_centre_20261399',
  'mysql://db:3306 shop.Orders',
  'bigquery shop.web.Clicks',
  's3://lake-20260301 visits/v2',
  's3://lake partners/acme',
  's3://lake parts/part-numbers.csv',
  's3://lake reports/101.csv',
  's3://lake exports/recipient=acme',
  's3://lake delivery/part-1-patients.csv',
  `s3://lake __unitystorage/catalogs/${ID}/tables/${ID}`,
  'https://api.example.com v2/customers',
])('%s stays as it is', (name) => expect(folded(name)).toBe(name));

it.each([
  ['load_orders_2026-03-01', 'load_orders_*'],
  ['load orders 2026-03-01 07:00:00', 'load orders *'],
  ['load_20260301_070000.write', 'load_*.write'],
  ['export-1772445600000', 'export-*'],
  [`export_${ID}`, 'export_*', [ID]],
  [`pipeline.${ID}`, `pipeline.${ID}`],
  ['job.1772445600123456', 'job.1772445600123456'],
  ['score_v2', 'score_v2'],
  ['app-20260301070000-0042', 'app-*'],
  ['job-77-run-9001.write', 'job-77-run-*.write'],
  ['iso27001_audit', 'iso27001_audit'],
  ['2026-03-01', '2026-03-01'],
])('the job %s is %s', (name, wanted, runIds = []) =>
  expect(resolveJob({ namespace: 'shop', name }, STANDARD_RULES, runIds).name.name).toBe(wanted),
);

it.each([
  ['s3://lake/visits/dt=*', 's3://lake visits', true],
  ['s3://lake/out/staff_2026*', 's3://lake out/staff_*.csv', true],
  ['databricks://w.example.com', 'unitycatalog://w.example.com main.crm.a', true],
  ['databricks://*', 'unitycatalog://w.example.com main.crm.a', true],
  ['jdbc:sqlserver://hr-*', 'mssql://hr-db:1434 hr.dbo.staff', true],
  ['jdbc:postgresql://db/shop', 'postgres://db:5432 shop.public.a', true],
  ['jdbc:postgresql://db/shop', 'postgres://db:5432 hr.public.a', false],
  ['postgres://db/shop.public.a', 'postgres://db:5432 shop.public.b', false],
  ['s3://lake/visits/dt=*', 's3://lake orders', false],
])('the pattern %s fits %s: %s', (pattern, name, fits) => expect(namePattern(pattern)(named(name))).toBe(fits));
