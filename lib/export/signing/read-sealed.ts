import type { Reader, Store } from '@/db/store';
import { readVerified } from '@/lib/projections/verify';
import { ATTACHED } from '../documents/pack/format';
import { currentHead, signCheckpoint } from './checkpoint';
import type { Seal } from './sign-pdf';
import { signingKey } from './signing-key';

/** One consistent reading of the database, and a seal that attaches its `record` and the log's checkpoint at that reading. */
export async function readSealed<Content extends { record: object }>(
  store: Store,
  read: (db: Reader, logSize: number) => Promise<Content>,
): Promise<Content & { seal: Seal; logSize: number }> {
  const key = await signingKey(store);
  const { head, content } = await readVerified(store, async (db) => {
    const head = await currentHead(db);
    return { head, content: await read(db, head.size) };
  });
  const checkpoint = await signCheckpoint(store, key, head);
  const attachments = { [ATTACHED.record]: content.record, [ATTACHED.checkpoint]: checkpoint };
  return { ...content, seal: { key, checkpoint, attachments }, logSize: head.size };
}
