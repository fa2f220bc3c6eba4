import type { Reader, Store } from '@/db/store';
import { viewOf } from '@/lib/lineage/view';
import { readVerified } from '@/lib/projections/verify';
import type { Rendering } from '../documents/kind';
import { ATTACHED } from '../documents/pack/format';
import { currentHead, signCheckpoint } from './checkpoint';
import type { Seal } from './sign-pdf';
import { signingKey } from './signing-key';

/** A document has no use for a line without a name. */
async function withoutHidden<T>(store: Store, record: T, hiddenNamespaces: string[]): Promise<T> {
  const { redact } = await viewOf(store, { id: '', roles: [], hiddenNamespaces });
  const named = (_: string, part: unknown): unknown =>
    Array.isArray(part) ? part.filter((one) => !one?.hidden) : part;
  return JSON.parse(JSON.stringify(await redact(record), named));
}

/** One consistent reading of the database, and a seal that attaches its `record` and the log's checkpoint at that reading. */
export async function readSealed<Content extends { record: object }>(
  { store, order: { hiddenNamespaces } }: Pick<Rendering, 'store' | 'order'>,
  read: (db: Reader, logSize: number) => Promise<Content>,
): Promise<Content & { seal: Seal; logSize: number }> {
  const key = await signingKey(store);
  const { head, content } = await readVerified(store, async (db) => {
    const head = await currentHead(db);
    return { head, content: await read(db, head.size) };
  });
  const checkpoint = await signCheckpoint(store, key, head);
  const record = hiddenNamespaces ? await withoutHidden(store, content.record, hiddenNamespaces) : content.record;
  const attachments = { [ATTACHED.record]: record, [ATTACHED.checkpoint]: checkpoint };
  return { ...content, record, seal: { key, checkpoint, attachments }, logSize: head.size };
}
