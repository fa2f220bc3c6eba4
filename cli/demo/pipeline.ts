export interface DemoDataset {
  namespace: string;
  name: string;
  facets: Record<string, unknown>;
}

/** `columns` and `tags` are lists in a string: "id email" and "subject_type=customer retention=3y". */
export function dataset(namespace: string, name: string, columns: string, tags: string = ''): DemoDataset {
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
  /** Its steps report only their end. */
  brief?: true;
  jobFacets?: Record<string, unknown>;
  commitOn?(daysAgo: number): { commit: string; signed: boolean };
  steps: Step[];
}

export const step = (name: string, reads: DemoDataset[], writes: DemoDataset[], more: Partial<Step> = {}): Step => ({
  name,
  reads,
  writes,
  ...more,
});
