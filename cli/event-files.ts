import { type EventFile, openEventFile } from '@/lib/connectors/dbt/manifest-file';
import { eventFilesAt, readEventFile } from '@/lib/ingest/event-files';
import { warn } from './local';

export function refuse(place: string, cause: string): void {
  warn(`${place}: ${cause}`);
  process.exitCode = 1;
}

/** The files of events and the dbt manifests at these paths. One that cannot be opened is reported, and the rest go on. */
export async function* filesAt(
  paths: string[],
): AsyncGenerator<{ file: string } & Exclude<EventFile, { artifact: string }>> {
  for (const path of paths) {
    const files = await eventFilesAt(path).catch((error: Error) => refuse(path, error.message));
    if (files?.length === 0) refuse(path, 'The folder holds no .json, .ndjson, .jsonl or .gz file.');
    for (const file of files ?? []) {
      const opened = await openEventFile(readEventFile(file)).catch((error: Error) => refuse(file, error.message));
      if (opened && !('artifact' in opened)) yield { file, ...opened };
      else if (opened && file === path) refuse(file, `This is dbt's ${opened.artifact}. Give its manifest.json.`);
    }
  }
}
