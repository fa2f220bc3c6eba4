import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { classifyColumns } from '@/lib/register/suggestions/columns/classify';
import { GERMAN_TABLES } from './german-tables';

export interface LabelledTable {
  name: string;
  heldOut: boolean;
  /** A column without a label is classified with the others, but not scored. */
  columns: { name: string; personal: boolean | undefined }[];
}

export interface Score {
  found: number;
  missed: number;
  wrong: number;
  recall: number;
  precision: number;
}

const CORPUS_LABELS: Record<string, boolean> = { yes: true, no: false };

/** Whole systems are held out, since the tables of one system resemble each other. It takes about a third of them. */
function isHeldOut(system: string): boolean {
  const byte = createHash('sha256').update(system).digest().readUInt8(0);
  return byte % 3 === 0 && byte < 176;
}

export function corpusTables(file: string): LabelledTable[] {
  const tables = new Map<string, LabelledTable>();
  for (const line of readFileSync(file, 'utf8').trim().split(/\r?\n/).slice(1)) {
    const [system = '', table = '', column = '', , personal = ''] = line.split(',');
    const name = `${system}.${table}`;
    const held = tables.get(name) ?? { name, heldOut: isHeldOut(system), columns: [] };
    held.columns.push({ name: column, personal: CORPUS_LABELS[personal] });
    tables.set(name, held);
  }
  return [...tables.values()];
}

export function germanTables(): LabelledTable[] {
  return Object.entries(GERMAN_TABLES).map(([name, columns], index) => ({
    name,
    heldOut: index % 2 === 1,
    columns: columns.split(' ').map((column) => ({
      name: column.replace(/^[+?]/, ''),
      personal: column.startsWith('?') ? undefined : column.startsWith('+'),
    })),
  }));
}

export function score(tables: LabelledTable[]): Score {
  let found = 0;
  let missed = 0;
  let wrong = 0;
  for (const table of tables) {
    const categories = classifyColumns(table.name, table.columns);
    for (const { name, personal } of table.columns) {
      if (personal && categories.has(name)) found++;
      else if (personal) missed++;
      else if (personal === false && categories.has(name)) wrong++;
    }
  }
  return { found, missed, wrong, recall: found / (found + missed), precision: found / (found + wrong) };
}
