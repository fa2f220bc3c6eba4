import { type Command, Option } from 'commander';
import { HttpError } from '@/lib/base/http-error';
import type { Preview } from '@/lib/connectors/preview/answer';
import type { Proposed } from '@/lib/connectors/preview/preview';
import { piecesOf } from '@/lib/ingest/import-events';
import { parseJson } from '@/lib/openlineage/json';
import { LIMITS } from '@/lib/openlineage/limits';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { ask } from './ask';
import { filesAt, refuse } from './event-files';
import { print } from './local';
import { previewAsMarkdown, previewAsText } from './preview-report';

const FORMATS = {
  text: previewAsText,
  markdown: previewAsMarkdown,
  json: (preview: Preview): string => JSON.stringify(preview, null, 2),
};

interface Options {
  format: keyof typeof FORMATS;
  markdown?: true;
  namespace?: string;
}

async function readProposed(paths: string[]): Promise<Proposed> {
  const proposed: Proposed = { events: [], manifests: [] };
  for await (const opened of filesAt(paths)) {
    if ('manifest' in opened) proposed.manifests.push(opened.manifest);
    for await (const piece of 'events' in opened ? piecesOf(opened.events) : []) {
      try {
        if ('refusal' in piece) throw piece.refusal;
        // Here the fault can be named by its file and line.
        parseEvent(piece.bytes);
        proposed.events.push(parseJson(piece.bytes));
      } catch (error) {
        refuse(`${opened.file}: line ${piece.line}`, (error as Error).message);
      }
      if (proposed.events.length > LIMITS.requestEvents)
        throw new HttpError(413, 'refusal.too-many-events', { limit: LIMITS.requestEvents });
    }
  }
  // A verdict on part of a change could pass what the rest would break.
  if (process.exitCode) throw new Error('Nothing was previewed.');
  return proposed;
}

export function previewCommand(program: Command): void {
  program
    .command('preview')
    .description(
      'show what events or a dbt manifest.json would change, and store nothing; exits 1 if an approved record would drift',
    )
    .argument('<path...>')
    .addOption(
      new Option('--format <format>', 'markdown suits a pull request').choices(Object.keys(FORMATS)).default('text'),
    )
    .addOption(new Option('--markdown', 'short for --format markdown').implies({ format: 'markdown' }))
    .option('--namespace <namespace>', 'a manifest’s warehouse; by default the one with its tables')
    .action(async (paths: string[], { format, namespace }: Options) => {
      const preview = await ask<Preview>('POST /lineage/preview', { ...(await readProposed(paths)), namespace });
      print(FORMATS[format](preview));
      if (preview.drifts) process.exitCode = 1;
    });
}
