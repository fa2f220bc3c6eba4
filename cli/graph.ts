import type { Command } from 'commander';
import { Option } from 'commander';
import Papa from 'papaparse';
import type { Edge, Graph } from '@/lib/lineage/graph/graph';
import { fullName } from '@/lib/openlineage/naming';
import { ask, queryOf } from './ask';
import { print, printable, warn } from './local';

const endName = (end: Edge['from']): string =>
  end.hidden ? `(hidden ${end.id})` : `${fullName(end)}${end.column === undefined ? '' : `#${end.column}`}`;

function table({ edges }: Graph): string {
  const rows = [
    ['DISTANCE', 'FROM', 'TO', 'JOB', 'RUNS'],
    ...edges.map((edge) => [
      String(edge.distance),
      endName(edge.from),
      endName(edge.to),
      edge.job?.name ?? '-',
      edge.declared ? 'declared' : edge.attempted ? 'attempted' : String(edge.runs),
    ]),
  ];
  const widths = rows.reduce(
    (widest: number[], row) => row.map((cell, index) => Math.max(widest[index] ?? 0, cell.length)),
    [],
  );
  const padded = rows.map((row) => row.map((cell, index) => printable(cell).padEnd(widths[index] ?? 0)));
  return padded.map((row) => row.join('  ').trimEnd()).join('\n');
}

/** A spreadsheet may start a cell after a line break, a tab or a semicolon, whatever the quotes say. */
const defused = (text: string): string => text.replace(/(^|[\n\r\t;])(?=[ "]*[=+\-@＝＋－＠])/g, "$1'");

function csv({ edges }: Graph): string {
  const fields = [
    'distance',
    'from_namespace',
    'from_name',
    'from_column',
    'to_namespace',
    'to_name',
    'to_column',
    'job_namespace',
    'job_name',
    'runs',
    'failed_runs',
  ];
  const data = edges.map(({ distance, from, to, job, runs, failedRuns }) => [
    distance,
    from.namespace,
    from.name,
    from.column,
    to.namespace,
    to.name,
    to.column,
    job?.namespace,
    job?.name,
    runs,
    failedRuns,
  ]);
  const cells = data.map((row) => row.map((cell) => (typeof cell === 'string' ? defused(cell) : cell)));
  return Papa.unparse({ fields, data: cells }, { newline: '\n', quotes: (cell) => /^'|[;\t]/.test(String(cell)) });
}

function mermaid({ edges }: Graph): string {
  const quoted = (text: string): string =>
    `"${text.replace(/[^\p{L}\p{N} ._:/-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
  const names = new Set(edges.flatMap(({ from, to }) => [endName(from), endName(to)]));
  const ids = new Map([...names].map((name, index) => [name, `n${index}`]));
  return [
    'flowchart LR',
    ...Array.from(ids, ([name, id]) => `  ${id}[${quoted(name)}]`),
    ...edges.map(
      ({ from, to, job, declared, attempted }) =>
        `  ${ids.get(endName(from))} ${declared || attempted ? '-.->' : '-->'}${job?.name ? `|${quoted(job.name)}|` : ''} ${ids.get(endName(to))}`,
    ),
  ].join('\n');
}

const FORMATS = { table, json: (graph: Graph): string => JSON.stringify(graph, null, 2), csv, mermaid };

export function graphCommand(program: Command): void {
  program
    .command('graph')
    .description('print what feeds a dataset or column, or is fed by it')
    .argument('<namespace>')
    .argument('<name>')
    .addOption(new Option('--direction <direction>').choices(['upstream', 'downstream']).default('upstream'))
    .option('--depth <steps>', 'how far to go', '10')
    .option('--column <column>', 'follow one column')
    .option('--as-of <date>', 'only edges that were known by then')
    .option('--environment <name>', 'another environment than production')
    .addOption(new Option('--format <format>').choices(Object.keys(FORMATS)).default('table'))
    .action(async (namespace: string, name: string, { format, ...options }: Record<string, string>) => {
      const graph = await ask<Graph>(`GET /lineage/graph?${queryOf({ namespace, name, ...options })}`);
      print(FORMATS[format as keyof typeof FORMATS](graph));
      if (graph.truncated) warn('Cut short: there are more edges beyond this depth or size.');
    });
}
