import { among } from '../dialect';
import { inserter } from '../row-writer';
import { columnEdges, statements } from '../schema/lineage';
import type { Reader } from '../store';

export type StatementRow = typeof statements.$inferSelect;
export type ColumnEdgeRow = typeof columnEdges.$inferSelect;

export const insertStatements = inserter(statements);
export const insertColumnEdges = inserter(columnEdges);

export function selectStatements(db: Reader, ids: Iterable<string>): Promise<StatementRow[]> {
  return db.orm.select().from(statements).where(among(statements.id, ids));
}
