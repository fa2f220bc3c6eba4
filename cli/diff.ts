import type { Command } from 'commander';
import { isPresent } from '@/lib/base/collections';
import type { Diff } from '@/lib/explore/diff';
import { ask, queryOf } from './ask';
import { print, printable } from './local';

export function diffCommand(program: Command): void {
  program
    .command('diff')
    .description('print the edges and columns that differ between two environments or dates; exits 1 if any do')
    .argument('<a>', 'an environment, a date, or both as staging@2026-03-31')
    .argument('<b>')
    .option('--map <from=to...>', 'where namespace/name in A begins with FROM, read it as TO')
    .option('--json', 'print JSON')
    .action(async (a: string, b: string, options: { map?: string[]; json?: boolean }) => {
      const diff = await ask<Diff>(`GET /lineage/diff?${queryOf({ a, b, map: options.map?.join('\n') })}`);
      const lines = [
        ...[...diff.edges, ...diff.columnEdges].map(
          ({ only, from, to }) => `${only === 'a' ? '-' : '+'} ${from} -> ${to}`,
        ),
        ...diff.columns.map(
          (one) =>
            `${one.a === null ? '+' : one.b === null ? '-' : '~'} ${one.dataset}#${one.column}: ${[one.a, one.b].filter(isPresent).join(' -> ')}`,
        ),
      ];
      print(
        options.json ? JSON.stringify(diff, null, 2) : [`--- ${a}`, `+++ ${b}`, ...lines].map(printable).join('\n'),
      );
      if (lines.length > 0) process.exitCode = 1;
    });
}
