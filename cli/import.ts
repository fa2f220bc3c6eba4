import type { Command } from 'commander';
import type { Store } from '@/db/store';
import { parseInput, Refusal } from '@/lib/base/refusal';
import { publishViews } from '@/lib/explore/views';
import { eventFilesAt, readEventFile } from '@/lib/ingest/event-files';
import { importEvents } from '@/lib/ingest/import-events';
import { environmentSchema, PRODUCTION } from '@/lib/openlineage/environment';
import { locally, print, warn } from './local';

const WARNINGS_SHOWN = 20;

async function importPaths(store: Store, paths: string[], environment: string): Promise<void> {
  const counts = { stored: 0, duplicates: 0, refused: 0 };
  const warned = new Set<string>();
  const refuse = (place: string, cause: string): void => {
    warn(`${place}: ${cause}`);
    process.exitCode = 1;
  };
  for (const path of paths) {
    const files = await eventFilesAt(path).catch((error: Error) => refuse(path, error.message));
    if (files?.length === 0) refuse(path, 'The folder holds no .json, .ndjson, .jsonl or .gz file.');
    for (const file of files ?? []) {
      let empty = true;
      for await (const { line, outcome } of importEvents(store, readEventFile(file), environment)) {
        empty = false;
        counts[outcome instanceof Refusal ? 'refused' : outcome.duplicate ? 'duplicates' : 'stored']++;
        if (outcome instanceof Refusal) refuse(`${file}: line ${line}`, outcome.message);
        for (const { message } of outcome instanceof Refusal || outcome.duplicate ? [] : outcome.warnings) {
          if (warned.size < WARNINGS_SHOWN && !warned.has(message)) warn(`${file}: line ${line}: warning: ${message}`);
          if (warned.size < WARNINGS_SHOWN) warned.add(message);
        }
      }
      if (empty) warn(`${file}: warning: The file holds no events.`);
    }
  }
  print(`${counts.stored} stored, ${counts.duplicates} already stored, ${counts.refused} refused.`);
}

export function importCommand(program: Command): void {
  program
    .command('import')
    .description('load OpenLineage events: JSON, arrays, NDJSON, gzip, folders, or - for standard input')
    .argument('<path...>')
    .option('--environment <name>', 'the environment that the events come from', PRODUCTION)
    .action((paths: string[], options: { environment: string }) =>
      locally((store) =>
        importPaths(store, paths, parseInput(environmentSchema, options.environment)).then(() => publishViews(store)),
      ),
    );
}
