import { z } from 'zod';
import type { ConnectorState } from '@/db/queries/connectors';
import type { Store } from '@/db/store';
import { DAY_MS } from '@/lib/base/time';

const text = z.string().trim().min(1).max(500);

export const CONNECTOR_TYPES = [
  'relay',
  'snowflake-lineage',
  'snowflake-history',
  'databricks-lineage',
  'databricks-catalog',
  'marquez',
] as const;

export const connectorValuesSchema = z.strictObject({
  type: z.enum(CONNECTOR_TYPES),
  name: text,
  url: z
    .url({ protocol: /^https?$/ })
    .refine((url) => !/[@?]/.test(url), 'invalid.credentials')
    .transform((url) => url.replace(/\/+$/, ''))
    .pipe(z.string()),
  account: text.nullish().describe('Snowflake: ORG-ACCOUNT'),
  user: text.nullish(),
  warehouse: text.nullish().describe('Snowflake: its name. Databricks: its id.'),
  pattern: text.nullish().describe('Unity Catalog: only edges with an end that fits'),
  since: z.iso.date().nullish().describe('How far back to read. Default: a week, and for Marquez everything.'),
});
export type Connector = z.infer<typeof connectorValuesSchema> & { id: string };
export type ConnectorField = Exclude<keyof Connector, 'id' | 'type' | 'name' | 'url'> | 'secret';

/** One turn of a connector. `save` makes its progress durable; a turn that throws is repeated from there. */
export interface Turn<Cursor> {
  store: Store;
  connector: Connector;
  secret: string | undefined;
  cursor: Cursor | null;
  save(cursor: Cursor, progress?: string): Promise<void>;
}

export interface ConnectorKind<Cursor = unknown> {
  needs: ConnectorField[];
  takes: ConnectorField[];
  everyMs: number;
  /** Rejects with the cause if the other side cannot be used. It changes nothing there, unless an event is overdue. */
  test(turn: Turn<Cursor>): Promise<unknown>;
  /** True if there is more to do at once. */
  step(turn: Turn<Cursor>): Promise<boolean>;
}

/** The next stretch of time to read: from a little before where the last one ended, because rows arrive late. */
export function nextWindow(
  { cursor, connector }: Turn<number>,
  lateMs: number,
): { from: number; to: number; more: boolean } {
  const now = Date.now();
  const start = connector.since ? Date.parse(connector.since) : Date.now() - 7 * DAY_MS;
  const to = Math.min(now, (cursor ?? start) + DAY_MS);
  return { from: cursor === null ? start : cursor - lateMs, to, more: to < now };
}

/** A connector's or a repository's credential, as a form sends it. */
export const secretSchema = z.string().max(20_000).nullish();

export const firstState = (id: string, cursor: unknown = null): ConnectorState => ({
  id,
  cursor,
  progress: null,
  lastSuccessAt: null,
  error: null,
  errorAt: null,
});
