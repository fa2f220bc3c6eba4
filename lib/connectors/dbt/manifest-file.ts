import { HttpError, parseInput } from '@/lib/base/http-error';
import { peek } from '@/lib/ingest/event-files';
import { type Manifest, manifestSchema } from './manifest';

const HEAD_BYTES = 4096;
const LIMIT_MIB = 400;

const MANIFEST_KEY =
  /^\s*\{\s*"((child|parent|group)_map|nodes|sources|disabled|macros|docs|exposures|metrics|groups|selectors|functions|saved_queries|semantic_models|unit_tests)"\s*:/;

export type EventFile = { manifest: Manifest } | { artifact: string } | { events: AsyncIterable<Buffer> };

/** dbt's artifacts begin with their `metadata`, unless a formatter has reordered their keys. */
function artifactIn(head: string): string | undefined {
  if (MANIFEST_KEY.test(head)) return 'manifest';
  if (!/^\s*\{\s*"metadata"\s*:/.test(head)) return undefined;
  return /"dbt_schema_version"\s*:\s*"[^"]*\/dbt\\?\/([\w-]+)/.exec(head)?.[1] ?? 'manifest';
}

/** Tells a dbt manifest, which is read whole, from dbt's other artifacts and from events, which are streamed. */
export async function openEventFile(chunks: AsyncIterable<Buffer>): Promise<EventFile> {
  const [head, whole] = await peek(chunks, HEAD_BYTES);
  const artifact = artifactIn(head.toString('utf8', 0, HEAD_BYTES));
  if (artifact === undefined) return { events: whole };
  if (artifact !== 'manifest') return { artifact };
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of whole) {
    size += chunk.length;
    if (size > LIMIT_MIB * 2 ** 20) throw new HttpError(413, 'refusal.manifest-too-large', { limit: LIMIT_MIB });
    parts.push(chunk);
  }
  try {
    return { manifest: parseInput(manifestSchema, JSON.parse(Buffer.concat(parts).toString())) };
  } catch (error) {
    const cause = (error as Error).message.replace(/, (\.\.\.)?".*$/s, '');
    throw new HttpError(400, 'refusal.manifest', { cause });
  }
}
