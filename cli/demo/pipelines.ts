import { DATASETS as D, type DemoDataset } from './datasets';

export interface Step {
  name: string;
  reads: DemoDataset[];
  writes: DemoDataset[];
  sql?: string;
  overwrites?: true;
  /** By days before today. */
  failures?: Record<number, string>;
  failedCheckOn?: number[];
}

export interface Pipeline {
  tool: 'AIRFLOW' | 'DBT' | 'SPARK' | 'LAMBDA';
  namespace: string;
  /** A pipeline with no name reports no parent run. */
  name: string | null;
  hour: number;
  everyDays?: number;
  jobFacets?: Record<string, unknown>;
  commitOn?(daysAgo: number): { commit: string; signed: boolean };
  steps: Step[];
}

const step = (name: string, reads: DemoDataset[], writes: DemoDataset[], more: Partial<Step> = {}): Step => ({
  name,
  reads,
  writes,
  ...more,
});
const processing = (purpose: string, basis: string): Record<string, unknown> => ({
  processing: { purpose, legal_basis: basis },
});
const airflow = { tool: 'AIRFLOW', namespace: 'airflow-prod' } as const;

const SIGNED = { commit: '4be1c0d97a52e8f3b6a1d04c7e9f2a35b8c6d710', signed: true };
const HOTFIX = { commit: '9f3a77c2e15b40d8a6c9e2f1b7d3548a0c6e91b2', signed: false };

export const PIPELINES: Pipeline[] = [
  {
    ...airflow,
    name: 'shop_to_warehouse',
    hour: 1,
    steps: [
      step('copy_orders', [D.orders], [D.rawOrders], {
        failures: { 41: 'connection to shop-db timed out', 6: 'connection to shop-db timed out' },
      }),
      step('copy_customers', [D.customers], [D.rawCustomers], { overwrites: true }),
    ],
  },
  {
    ...airflow,
    name: 'hr_payroll_export',
    hour: 5,
    everyDays: 30,
    steps: [step('send_changes', [D.employees], [D.payrollFile])],
  },
  { ...airflow, name: 'helpdesk_sync', hour: 2, steps: [step('pull_tickets', [D.tickets], [D.lakeTickets])] },
  { ...airflow, name: 'ops_metrics', hour: 0, steps: [step('collect', [], [D.hostMetrics])] },
  {
    ...airflow,
    name: 'newsletter_audience',
    hour: 6,
    everyDays: 7,
    jobFacets: {
      tags: {
        tags: [
          { key: 'purpose', value: 'newsletter' },
          { key: 'legal_basis', value: 'consent' },
        ],
      },
    },
    steps: [step('upload_list', [D.subscribers], [D.audience])],
  },
  {
    tool: 'DBT',
    namespace: 'dbt',
    name: 'dbt-run-shop',
    hour: 3,
    steps: [
      step('stg_orders', [D.rawOrders], [D.stagedOrders], {
        sql: 'select order_id, customer_id, amount, ordered_at\nfrom shop.raw.orders',
      }),
      step('stg_customers', [D.rawCustomers], [D.stagedCustomers], {
        sql: 'select customer_id, lower(email) as email\nfrom shop.raw.customers',
        failedCheckOn: [19, 18, 3],
        overwrites: true,
      }),
      step('customer_value', [D.stagedOrders, D.stagedCustomers], [D.customerValue], {
        sql: 'select customer_id, email, sum(amount) as amount\nfrom stg_orders join stg_customers using (customer_id)\ngroup by 1, 2',
      }),
      step('revenue_daily', [D.stagedOrders], [D.revenue], {
        sql: 'select ordered_at::date as ordered_at, sum(amount) as amount\nfrom stg_orders\ngroup by 1',
      }),
    ],
  },
  {
    tool: 'SPARK',
    namespace: 'spark-prod',
    name: 'recommendations',
    hour: 4,
    steps: [
      step('build_affinity', [D.clicks, D.orders], [D.features]),
      step('publish', [D.features], [D.recommendations]),
    ],
  },
  {
    tool: 'LAMBDA',
    namespace: 'risk',
    name: null,
    hour: 2,
    jobFacets: processing('fraud-detection', 'legitimate-interest'),
    commitOn: (daysAgo) => (daysAgo <= 9 && daysAgo >= 7 ? HOTFIX : SIGNED),
    steps: [
      step('collect-transactions', [D.payments], [D.transactions]),
      step('score-in-place', [D.transactions], [D.transactions], {
        failures: { 10: 'model artefact v14 not found', 11: 'model artefact v14 not found' },
      }),
      step('publish-scores', [D.transactions], [D.scored]),
    ],
  },
  {
    tool: 'LAMBDA',
    namespace: 'returns',
    name: null,
    hour: 7,
    jobFacets: processing('returns-handling', 'contract'),
    commitOn: () => SIGNED,
    steps: [step('book-refunds', [D.returns], [D.refunds])],
  },
];
