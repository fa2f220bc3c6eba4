import {
  type ColumnEdgeRow,
  insertColumnEdges,
  insertStatements,
  type StatementRow,
  selectStatements,
} from '@/db/queries/statements';
import type { Transaction } from '@/db/store';
import { byId, groupBy, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { StatedLineage } from '@/lib/openlineage/event';
import { canonicalColumn } from '@/lib/openlineage/naming';
import { identify } from './identity';
import type { ResolvedEvent } from './naming/resolve-event';

/** What one lineage facet states, with its datasets identified. */
export interface Statement extends StatementRow {
  stated: StatedLineage;
}

/** Within a run, a facet replaces the earlier one in its slot. */
export const SLOT = {
  job: 'job',
  /** Goes before the slots of a SQL statement, with its runId, so that they add to the run's own. */
  part: 'part:',
  lineage: (datasetId: string): string => `lineage:${datasetId}`,
  columns: (datasetId: string): string => `columns:${datasetId}`,
};

function columnsOf(stated: StatedLineage): Omit<ColumnEdgeRow, 'statementId'>[] {
  const columns = [];
  for (const { target, sources } of stated) {
    const toId = identify(target).id;
    for (const { from, fromColumn, toColumn, transformations } of sources)
      if (fromColumn !== null)
        columns.push({
          fromId: identify(from).id,
          fromColumn: canonicalColumn(from.namespace, fromColumn),
          toId,
          toColumn: toColumn === null ? null : canonicalColumn(target.namespace, toColumn),
          transformations,
        });
  }
  return columns;
}

function toStatement(stated: StatedLineage): Statement {
  const targets = Array.from(
    groupBy(stated, ({ target }) => identify(target).id),
    ([id, entries]): [string, string[]] => [
      id,
      sortedSet(entries.flatMap(({ sources }) => sources.map(({ from }) => identify(from).id))),
    ],
  );
  return { id: digest(targets, columnsOf(stated)), targets, stated };
}

export function statementsOf({ job, datasets, statement }: ResolvedEvent): [slot: string, Statement | null][] {
  const prefix = statement ? `${SLOT.part}${statement} ` : '';
  const slots: [string, Statement | null][] = [];
  const fill = (slot: string, stated: StatedLineage | null): number =>
    slots.push([prefix + slot, stated && toStatement(stated)]);
  if (job?.lineage !== undefined) fill(SLOT.job, job.lineage);
  for (const { sent, lineage, columnLineage } of datasets) {
    if (lineage !== undefined) fill(SLOT.lineage(identify(sent).id), lineage);
    if (columnLineage !== undefined) fill(SLOT.columns(identify(sent).id), columnLineage);
  }
  return slots;
}

export async function storeStatements(tx: Transaction, statements: Statement[]): Promise<void> {
  const fresh = byId(statements);
  if (fresh.size === 0) return;
  for (const { id } of await selectStatements(tx, fresh.keys())) fresh.delete(id);
  await insertStatements(tx, fresh.values());
  const edges = [...fresh.values()].flatMap(({ id, stated }) =>
    columnsOf(stated).map((column) => ({ ...column, statementId: id })),
  );
  await insertColumnEdges(tx, edges);
}
