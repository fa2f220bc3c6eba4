import { templateOf } from '@/lib/register/activities/templates';
import { OWN_ACTIVITIES } from './activities';
import { SYSTEMS } from './company';
import { type DemoDataset, dataset, type Pipeline, step } from './pipeline';

/** An activity, the system that its tables are in, whom they are about, their categories of data, and the tables. */
type Domain = [activity: string, system: keyof typeof SYSTEMS, subject: string, categories: string, tables: string];

const DOMAINS: Domain[] = [
  ['orders', 'shop', 'customer', 'contract financial', 'orders order_items payments vouchers_used baskets'],
  ['logins', 'shop', 'customer', 'name contact', 'customers addresses wishlists'],
  ['returns', 'shop', 'customer', 'contract financial', 'returns return_items refunds'],
  ['shipping', 'erp', 'customer', 'name address', 'shipments parcels delivery_events'],
  ['accounting', 'erp', 'customer', 'bank financial', 'invoices credit_notes postings bank_statements'],
  ['dunning', 'erp', 'customer', 'name financial', 'open_items reminders'],
  ['suppliers', 'erp', 'supplier', 'name contact', 'supplier_contacts purchase_orders'],
  ['trade', 'crm', 'prospect', 'name contact', 'leads contacts opportunities calls offers'],
  ['support', 'helpdesk', 'customer', 'contact communication', 'tickets comments chats callbacks'],
  ['personnel', 'hr', 'employee', 'name employment', 'employees contracts positions'],
  ['time', 'hr', 'employee', 'identifier working-time', 'shifts clockings leave'],
  ['training', 'hr', 'employee', 'identifier employment', 'courses_taken certificates'],
  ['analytics', 'shop', 'customer', 'contract contact', 'purchase_history segments'],
  ['reviews', 'shop', 'customer', 'name communication', 'reviews review_votes'],
  ['website', 'shop', 'website-visitor', 'online-id usage', 'page_views sessions searches'],
];

const COLUMNS: Record<string, string> = {
  name: 'first_name last_name',
  contact: 'email',
  address: 'street postcode',
  contract: 'order_id',
  financial: 'amount',
  bank: 'iban',
  communication: 'message_text',
  employment: 'job_title',
  identifier: 'employee_number',
  'working-time': 'hours_worked',
  'online-id': 'ip_address',
  usage: 'user_agent',
  score: 'score',
  salary: 'gross_salary',
  'consent-record': 'consent_given_at',
};

function table(system: keyof typeof SYSTEMS, name: string, subject: string, categories: string): DemoDataset {
  const own = categories.split(' ');
  const columns = ['id', ...own.map((one) => COLUMNS[one]), 'updated_at'].join(' ');
  const tags = [`subject_type=${subject}`, ...own.map((one) => `data_category=${one}`)].join(' ');
  const spelled = (text: string): string => (system === 'warehouse' || system === 'erp' ? text.toUpperCase() : text);
  return dataset(SYSTEMS[system], spelled(name), spelled(columns), tags);
}

const COMMIT = { commit: '4be1c0d97a52e8f3b6a1d04c7e9f2a35b8c6d710', signed: true };
const LAST_NIGHTS_COMMIT = { commit: 'c81d4e7f20b96a35d1e8f04b7a2c9d63e5f1a408', signed: true };
const NAMESPACES = { AIRFLOW: 'airflow', DBT: 'dbt', SPARK: 'spark' };

/** It says which activity it serves, as its owners would in a tag. */
function pipeline(
  tool: keyof typeof NAMESPACES,
  name: string,
  activity: string | null,
  steps: Pipeline['steps'],
): Pipeline {
  const basis = activity && (OWN_ACTIVITIES[activity] ?? templateOf(activity)).basis;
  return {
    tool,
    name,
    steps,
    namespace: NAMESPACES[tool],
    hour: { AIRFLOW: 1, DBT: 3, SPARK: 5 }[tool],
    everyDays: 30,
    brief: true,
    commitOn: () => COMMIT,
    jobFacets: activity ? { processing: { purpose: activity, legal_basis: basis } } : {},
  };
}

/** By days before today. */
const FAILURES: Record<string, Record<number, string>> = {
  extract_invoices: { 241: 'ORA-12170: TNS:Connect timeout occurred' },
  extract_tickets: { 151: 'HTTP 429 from helpdesk', 1: 'HTTP 401 from helpdesk' },
  load_shifts: { 61: 'Warehouse LOADING is suspended' },
};

const martOf = ([activity, , subject, categories]: Domain): DemoDataset =>
  table('warehouse', `dwh.marts.fct_${activity}`, subject, categories);

/** Airflow lands each table and loads it, and dbt builds on that. */
function pipelinesOf(domain: Domain): Pipeline[] {
  const [activity, system, subject, categories, tables] = domain;
  const copies = tables.split(' ').map((name) => {
    const at = (place: keyof typeof SYSTEMS, path: string): DemoDataset => table(place, path, subject, categories);
    const source = at(system, SYSTEMS[system].startsWith('https') ? name : `${system}.main.${name}`);
    const [raw, staged, cleaned] = [`raw.${name}`, `staging.stg_${name}`, `staging.int_${name}`].map((path) =>
      at('warehouse', `dwh.${path}`),
    ) as [DemoDataset, DemoDataset, DemoDataset];
    return { name, source, landed: at('lake', `raw/${system}/${name}`), raw, staged, cleaned };
  });
  const model = (name: string, reads: DemoDataset[], output: DemoDataset): Pipeline['steps'][number] =>
    step(name, reads, [output], {
      overwrites: true,
      sql: reads.map((one) => `select * from ${one.name.toLowerCase()}`).join('\nunion all\n'),
    });
  const moving = (name: string, from: DemoDataset, to: DemoDataset): Pipeline['steps'][number] =>
    step(name, [from], [to], { overwrites: true, failures: FAILURES[name] });
  return [
    pipeline(
      'AIRFLOW',
      `load_${activity}`,
      activity,
      copies.flatMap(({ name, source, landed, raw }) => [
        moving(`extract_${name}`, source, landed),
        moving(`load_${name}`, landed, raw),
      ]),
    ),
    pipeline('DBT', `dbt-run-${activity}`, activity, [
      ...copies.flatMap(({ name, raw, staged, cleaned }) => [
        model(`stg_${name}`, [raw], staged),
        model(`int_${name}`, [staged], cleaned),
      ]),
      model(
        `fct_${activity}`,
        copies.map(({ cleaned }) => cleaned),
        martOf(domain),
      ),
    ]),
  ];
}

const subscribers = table('shop', 'shop.main.subscribers', 'subscriber', 'name contact consent-record');
const purchases = table('warehouse', 'dwh.marts.fct_analytics', 'customer', 'contract contact');
const scores = table('warehouse', 'dwh.marts.customer_scores', 'customer', 'contact score');
const affinity = table('lake', 'ml/product_affinity', 'customer', 'usage contract');
const riskFeatures = table('lake', 'ml/fraud_features', 'customer', 'financial online-id');

const newsletter = (steps: Pipeline['steps']): Pipeline => ({
  ...pipeline('AIRFLOW', 'newsletter_audience', 'newsletter', steps),
  brief: undefined,
  hour: 23,
});
const uploadList = step(
  'upload_list',
  [subscribers],
  [table('mailer', '/lists/audience.csv', 'subscriber', 'name contact')],
  { overwrites: true },
);

export const PIPELINES: Pipeline[] = [
  ...DOMAINS.flatMap(pipelinesOf),
  { ...newsletter([uploadList]), everyDays: 7 },
  pipeline('AIRFLOW', 'payroll_export', 'payroll', [
    step(
      'send_changes',
      [table('hr', 'hr.main.pay_changes', 'employee', 'name bank salary')],
      [table('payroll', '/inbound/changes.csv', 'employee', 'name bank salary')],
    ),
  ]),
  pipeline('SPARK', 'customer_scoring', 'analytics', [
    step('score_customers', [purchases], [scores], { overwrites: true }),
  ]),
  pipeline('SPARK', 'recommendations', 'recommendations', [
    step('build_affinity', [table('shop', 'shop.main.consented_clicks', 'customer', 'usage contract')], [affinity]),
    step('publish', [affinity], [table('shop', 'shop.main.suggestions', 'customer', 'contract')]),
  ]),
  pipeline('SPARK', 'fraud_scoring', 'fraud', [
    step('build_features', [table('shop', 'shop.main.checkouts', 'customer', 'financial online-id')], [riskFeatures]),
    step('score_orders', [riskFeatures], [table('shop', 'shop.main.order_risk', 'customer', 'score')]),
  ]),
];

/** The activities that pipelines name as their purpose. */
export const REPORTED: Set<string> = new Set(
  PIPELINES.flatMap(({ jobFacets }) => (jobFacets?.processing as { purpose: string } | undefined)?.purpose ?? []),
);

export const AUDIENCE = table('ads', 'audiences/lookalike.csv', 'customer', 'contact score');

/** What ran for the first time last night: the story, and a job for the inbox. */
export const LAST_NIGHT: Pipeline[] = [
  {
    ...newsletter([
      step('upload_lookalikes', [subscribers, scores], [AUDIENCE], {
        sql: 'select s.email, c.score\nfrom shop.main.subscribers s\njoin dwh.marts.customer_scores c on c.email = s.email',
      }),
    ]),
    commitOn: () => LAST_NIGHTS_COMMIT,
  },
  pipeline('SPARK', 'churn_prototype', null, [
    step(
      'train',
      [dataset(SYSTEMS.shop, 'shop.main.cancellations', 'customer_id email birth_date reason')],
      [dataset(SYSTEMS.lake, 'sandbox/churn', 'customer_id email birth_date')],
    ),
  ]),
];
