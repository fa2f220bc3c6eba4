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
import type { Said, StatedLineage } from '@/lib/openlineage/event';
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
  return stated.flatMap(({ target, sources }) =>
    sources.flatMap(({ from, fromColumn, toColumn, transformations }) =>
      fromColumn === null
        ? []
        : {
            fromId: identify(from).id,
            fromColumn: canonicalColumn(from.namespace, fromColumn),
            toId: identify(target).id,
            toColumn: toColumn === null ? null : canonicalColumn(target.namespace, toColumn),
            transformations,
          },
    ),
  );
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

export function statementsOf(event: ResolvedEvent): [slot: string, Statement | null][] {
  const slots: [string, Said<StatedLineage>][] = [[SLOT.job, event.job?.lineage]];
  for (const { sent, lineage, columnLineage } of event.datasets) {
    slots.push([SLOT.lineage(identify(sent).id), lineage], [SLOT.columns(identify(sent).id), columnLineage]);
  }
  const prefix = event.statement ? `${SLOT.part}${event.statement} ` : '';
  return slots.flatMap(([slot, stated]) =>
    stated === undefined ? [] : [[prefix + slot, stated && toStatement(stated)]],
  );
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
