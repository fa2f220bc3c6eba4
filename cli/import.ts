import { Readable } from 'node:stream';
import type { Command } from 'commander';
import type { Store } from '@/db/store';
import { HttpError, parseInput } from '@/lib/base/http-error';
import { locateManifest } from '@/lib/connectors/dbt/locate';
import type { Manifest } from '@/lib/connectors/dbt/manifest';
import { importEvents } from '@/lib/ingest/import-events';
import { environmentSchema, otherEnvironment, PRODUCTION } from '@/lib/openlineage/environment';
import { lacksHost } from '@/lib/openlineage/fold-systems';
import { catchUp, isRebuilding } from '@/lib/projections/projector';
import { filesAt, refuse } from './event-files';
import { locally, print, warn } from './local';

const WARNINGS_SHOWN = 20;

interface Options {
  environment: string;
  namespace?: string;
}

async function importPaths(store: Store, paths: string[], { environment, namespace }: Options): Promise<void> {
  const counts = { stored: 0, duplicates: 0, refused: 0 };
  const warned = new Set<string>();
  const load = async (chunks: AsyncIterable<Buffer>, placeOf: (line: number) => string): Promise<boolean> => {
    let any = false;
    for await (const { line, outcome } of importEvents(store, chunks, environment)) {
      any = true;
      counts[outcome instanceof HttpError ? 'refused' : outcome.duplicate ? 'duplicates' : 'stored']++;
      if (outcome instanceof HttpError) refuse(placeOf(line), outcome.message);
      for (const { message } of outcome instanceof HttpError || outcome.duplicate ? [] : outcome.warnings) {
        if (warned.size < WARNINGS_SHOWN && !warned.has(message)) warn(`${placeOf(line)}: warning: ${message}`);
        if (warned.size < WARNINGS_SHOWN) warned.add(message);
      }
    }
    return any;
  };

  const manifests: { file: string; manifest: Manifest }[] = [];
  for await (const opened of filesAt(paths)) {
    const { file } = opened;
    if ('manifest' in opened) manifests.push(opened);
    else if (!(await load(opened.events, (line) => `${file}: line ${line}`)))
      warn(`${file}: warning: The file holds no events.`);
  }
  // Last, because the events tell which warehouse and which jobs a manifest is about.
  for (const { file, manifest } of manifests) {
    const located = await locateManifest(store, manifest, {
      namespace,
      environment: otherEnvironment(environment),
    }).catch((error) => (error instanceof HttpError ? refuse(file, error.message) : Promise.reject(error)));
    if (!located) continue;
    if (lacksHost(located.namespace))
      warn(`${file}: note: A manifest names no host. Its tables join those that dbt-ol reports, or give --namespace.`);
    if (!(await load(Readable.from([Buffer.from(located.events.join('\n'))]), () => file)))
      warn(`${file}: warning: The manifest holds no models, sources or exposures.`);
  }
  print(`${counts.stored} stored, ${counts.duplicates} already stored, ${counts.refused} refused.`);
}

export function importCommand(program: Command): void {
  program
    .command('import')
    .description(
      'load OpenLineage events (JSON, arrays, NDJSON, gzip, folders, or - for standard input) or a dbt manifest.json',
    )
    .argument('<path...>')
    .option('--environment <name>', 'the environment that the events come from', PRODUCTION)
    .option(
      '--namespace <namespace>',
      'a manifest’s warehouse, such as postgres://db:5432; by default the one with its tables',
    )
    .action((paths: string[], options: Options) =>
      locally(async (store) => {
        const environment = parseInput(environmentSchema, options.environment);
        await importPaths(store, paths, { ...options, environment });
        // For the SQL views and the history, where no server runs.
        if (!(await isRebuilding(store))) await catchUp(store);
      }),
    );
}
