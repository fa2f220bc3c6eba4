import * as findings from '../schema/findings';
import * as lineage from '../schema/lineage';
import { placements } from '../schema/register';
import type { Transaction } from '../store';

export async function clearProjections(tx: Transaction): Promise<void> {
  for (const table of [...Object.values(lineage), ...Object.values(findings), placements]) await tx.orm.delete(table);
}
