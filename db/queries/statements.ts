import { selector } from '../row-reader';
import { inserter } from '../row-writer';
import { columnEdges, statements } from '../schema/lineage';

export type StatementRow = typeof statements.$inferSelect;
export type ColumnEdgeRow = typeof columnEdges.$inferSelect;

export const insertStatements = inserter(statements);
export const insertColumnEdges = inserter(columnEdges);

export const selectStatements = selector(statements, statements.id);
export const selectColumnEdgesAt = {
  downstream: selector(columnEdges, columnEdges.fromId),
  upstream: selector(columnEdges, columnEdges.toId),
};
