import { z } from 'zod';
import { scheduleTasks } from '@/db/queries/tasks';
import type { Reader, Store } from '@/db/store';
import { required } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { connectorDocuments, getConnector, type ListedConnector } from '../connectors';
import { publicationOf, publishedEdgeSchema } from './publication';

export const publicationSchema = z.object({
  edges: z.array(publishedEdgeSchema),
  fingerprint: z.string().describe('Names this very list when it is released'),
});

export async function getPublication(db: Reader, id: string): Promise<z.infer<typeof publicationSchema>> {
  const connector = await getConnector(db, id);
  if (connector.type !== 'databricks-catalog') throw new HttpError(404, 'notFound.publication');
  const edges = await publicationOf(db, connector);
  return { edges, fingerprint: digest(edges) };
}

/** Lets the connector publish, if the list is still the one that was shown. */
export function release(store: Store, actor: Actor, id: string, shown: string): Promise<ListedConnector> {
  return store.transaction(async (tx) => {
    const { edges, fingerprint } = await getPublication(tx, id);
    if (shown !== fingerprint) throw new HttpError(409, 'refusal.publication-changed');
    const { body } = required(await connectorDocuments.get(tx, id), 'connector');
    const changes = [connectorDocuments.change(id, { ...body, released: true })];
    await recordAct(tx, actor, { action: 'connector.release', detail: { edges: edges.length }, changes });
    await scheduleTasks(tx, 'connector', [{ id }]);
    return getConnector(tx, id);
  });
}
