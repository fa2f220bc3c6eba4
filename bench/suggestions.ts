import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { classifyColumns } from '@/lib/register/suggestions/columns/classify';
import { corpusTables, germanTables, type LabelledTable, score } from './labelled-columns';
import { report, whole } from './report';

// Real schemas with their labels. They are not part of the project, but may lie beside it.
const CORPUS = join('..', 'shared', 'corpus', 'labelled-columns.csv');
const RECALL = 0.85;
const PRECISION = 0.8;
const MICROSECONDS = 10;
const TIMED_TABLES = 17_000;

function reportScores(set: string, tables: LabelledTable[]): void {
  for (const heldOut of [false, true]) {
    const { found, missed, wrong, recall, precision } = score(tables.filter((table) => table.heldOut === heldOut));
    report(
      `Personal columns, ${set}, ${heldOut ? 'held out' : 'development'}`,
      `recall ${recall.toFixed(2)} (${found} of ${found + missed}), precision ${precision.toFixed(2)} (${found} of ${found + wrong})`,
      heldOut ? [`${RECALL} at ${PRECISION.toFixed(2)}`, recall >= RECALL && precision >= PRECISION] : undefined,
    );
  }
}

function reportSpeed(tables: LabelledTable[]): void {
  const rounds = Math.ceil(TIMED_TABLES / tables.length);
  const columns = rounds * tables.reduce((sum, table) => sum + table.columns.length, 0);
  const start = performance.now();
  for (let round = 0; round < rounds; round++) {
    for (const table of tables) classifyColumns(table.name, table.columns);
  }
  const each = ((performance.now() - start) * 1000) / columns;
  report(`Classify ${whole(columns)} columns`, `${each.toFixed(1)} µs each`, [
    `at most ${MICROSECONDS} µs`,
    each <= MICROSECONDS,
  ]);
}

/** How many personal columns are found, and how many of those found are personal. */
export function measureSuggestions(): void {
  const corpus = existsSync(CORPUS) ? corpusTables(CORPUS) : [];
  if (corpus.length > 0) reportScores('real SaaS schemas', corpus);
  else report('Personal columns, real SaaS schemas', `skipped: there is no ${CORPUS}`);
  const german = germanTables();
  reportScores('model-labelled German tables', german);
  reportSpeed([...corpus, ...german]);
}
