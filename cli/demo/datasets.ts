export interface DemoDataset {
  namespace: string;
  name: string;
  facets: Record<string, unknown>;
}

/** `columns` and `tags` are lists in a string: "id email" and "subject_type=customer retention=3y". */
function dataset(namespace: string, name: string, columns: string, tags: string = ''): DemoDataset {
  const typeOf = (column: string): string =>
    /_at$|datum|date/i.test(column) ? 'timestamp' : /amount|score|gehalt|revenue/i.test(column) ? 'decimal' : 'varchar';
  const schema = { fields: columns.split(' ').map((column) => ({ name: column, type: typeOf(column) })) };
  const pairs = tags
    .split(' ')
    .filter(Boolean)
    .map((pair) => pair.split('='));
  return {
    namespace,
    name,
    facets: {
      schema,
      ...(pairs.length > 0 && { tags: { tags: pairs.map(([key, value]) => ({ key, value, source: 'CONFIG' })) } }),
    },
  };
}

export const SYSTEMS = {
  shop: 'postgres://shop-db.example.com:5432',
  hr: 'postgres://hr-db.example.com:5432',
  lake: 's3://musterland-lake',
  warehouse: 'snowflake://MUSTERLAND-MAIN',
  helpdesk: 'https://helpdesk.example.com',
  mailer: 'sftp://upload.mailer.example.com',
  payroll: 'sftp://lohnbuero.example.com',
};

const { shop, hr, lake, warehouse, helpdesk, mailer, payroll } = SYSTEMS;
const ORDER = 'order_id customer_id amount ordered_at';

export const DATASETS = {
  orders: dataset(shop, 'shop.public.orders', ORDER, 'subject_type=customer data_category=contract retention=8y'),
  customers: dataset(
    shop,
    'shop.public.customers',
    'customer_id first_name last_name email street postcode birth_date',
  ),
  payments: dataset(
    shop,
    'shop.public.payments',
    'tx_id customer_id iban amount paid_at',
    'subject_type=customer data_category=financial data_category=bank residency=eu',
  ),
  subscribers: dataset(
    shop,
    'shop.public.subscribers',
    'email first_name confirmed_at',
    'subject_type=subscriber data_category=contact data_category=consent-record',
  ),
  returns: dataset(
    shop,
    'shop.public.returns',
    'return_id order_id reason',
    'subject_type=customer data_category=contract retention=3y',
  ),
  employees: dataset(
    hr,
    'hr.public.mitarbeiter',
    'personalnummer vorname nachname geburtsdatum iban bruttogehalt konfession',
    'datenklasse=K3',
  ),
  payrollFile: dataset(payroll, '/eingang/bewegungsdaten.csv', 'personalnummer bruttogehalt fehltage'),
  tickets: dataset(
    helpdesk,
    'tickets',
    'ticket_id requester_email subject body',
    'subject_type=customer data_category=communication',
  ),
  lakeTickets: dataset(lake, 'raw/tickets', 'ticket_id requester_email subject'),
  clicks: dataset(lake, 'raw/clicks', 'customer_id ip_address product_id clicked_at'),
  features: dataset(lake, 'ml/product_affinity', 'customer_id product_id affinity'),
  transactions: dataset(
    lake,
    'fraud/transactions.parquet',
    'tx_id customer_id amount fraud_score',
    'subject_type=customer data_category=financial data_category=score retention=2y',
  ),
  hostMetrics: dataset(lake, 'ops/host_metrics', 'host cpu measured_at', 'subject_type=none'),
  rawOrders: dataset(warehouse, 'SHOP.RAW.ORDERS', ORDER.toUpperCase()),
  rawCustomers: dataset(warehouse, 'SHOP.RAW.CUSTOMERS', 'CUSTOMER_ID FIRST_NAME LAST_NAME EMAIL'),
  stagedOrders: dataset(warehouse, 'SHOP.STAGING.STG_ORDERS', ORDER.toUpperCase()),
  stagedCustomers: dataset(warehouse, 'SHOP.STAGING.STG_CUSTOMERS', 'CUSTOMER_ID EMAIL'),
  customerValue: dataset(warehouse, 'SHOP.MARTS.CUSTOMER_VALUE', 'CUSTOMER_ID EMAIL AMOUNT'),
  revenue: dataset(warehouse, 'SHOP.MARTS.REVENUE_DAILY', 'ORDERED_AT AMOUNT', 'subject_type=none'),
  scored: dataset(
    warehouse,
    'RISK.PUBLIC.TRANSACTIONS_SCORED',
    'TX_ID CUSTOMER_ID FRAUD_SCORE',
    'subject_type=customer data_category=score retention=2y',
  ),
  refunds: dataset(warehouse, 'SHOP.MARTS.REFUNDS', 'RETURN_ID ORDER_ID'),
  recommendations: dataset(shop, 'shop.public.recommendations', 'customer_id product_id'),
  audience: dataset(
    mailer,
    '/lists/audience.csv',
    'email first_name',
    'subject_type=subscriber data_category=contact residency=us',
  ),
};
