import { type BuildQueryConfig, isTable, type Query, SQL, type SQLChunk, sql } from 'drizzle-orm';
import { type NodePgClient, NodePgDatabase, NodePgSession } from 'drizzle-orm/node-postgres';
import { PgDialect, type PgSelectConfig } from 'drizzle-orm/pg-core';
import type { PerEngine } from '../dialect';

/** Takes PostgreSQL's side of each `perEngine`, at any depth. */
class PostgresSql extends SQL {
  override buildQueryFromSourceParams(chunks: SQLChunk[], config: BuildQueryConfig): Query {
    const own = chunks.map((chunk) => (chunk as PerEngine | undefined)?.postgres ?? chunk);
    return super.buildQueryFromSourceParams(own, config);
  }
}

const ORIGINAL_NAME = Symbol.for('drizzle:OriginalName');

class Dialect extends PgDialect {
  override sqlToQuery(query: SQL): ReturnType<PgDialect['sqlToQuery']> {
    return super.sqlToQuery(new PostgresSql([query]));
  }

  /** Drizzle writes out a joined alias only for a table that was declared with `pgTable`. */
  override buildSelectQuery(config: PgSelectConfig): SQL {
    const joins = config.joins?.map(({ table, ...join }) => ({
      ...join,
      table: isTable(table) ? sql`${sql.identifier(Reflect.get(table, ORIGINAL_NAME))} ${table}` : table,
    }));
    return super.buildSelectQuery({ ...config, joins });
  }
}

/** Drizzle's node-postgres driver, for the tables of `db/schema`. */
export function postgresDriver(client: NodePgClient): NodePgDatabase {
  const dialect = new Dialect();
  return new NodePgDatabase(dialect, new NodePgSession(client, dialect, undefined), undefined);
}
