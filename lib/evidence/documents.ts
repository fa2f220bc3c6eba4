import { type DocumentRow, selectDocuments, selectRevisions } from '@/db/queries/documents';
import type { Reader } from '@/db/store';
import type { Actor, Change } from './acts';

export interface Revision<Body> {
  id: string;
  revision: number;
  at: number;
  by: Actor;
  action: string;
  body: Body;
}

/** One kind of thing that people state. Reading is here; writing goes through `recordAct`. */
export interface Collection<Body> {
  kind: string;
  all(db: Reader, filter?: { ids?: Iterable<string>; asOf?: number }): Promise<Revision<Body>[]>;
  get(db: Reader, id: string, asOf?: number): Promise<Revision<Body> | undefined>;
  history(db: Reader, id: string): Promise<Revision<Body>[]>;
  change(id: string, body: Body | null): Change;
}

/** `read` brings what an earlier release stored into today's form. The stored revision stays as it is. */
export function collection<Body>(kind: string, read: (body: Body) => Body = (body) => body): Collection<Body> {
  const standing = (rows: DocumentRow[]): Revision<Body>[] =>
    rows
      .filter((row) => row.body !== null)
      .map(({ id, revision, at, action, actorId, actorName, body }) => ({
        id,
        revision,
        at,
        action,
        by: { id: actorId, name: actorName },
        body: read(body as Body),
      }));
  return {
    kind,
    all: async (db, filter = {}) => standing(await selectDocuments(db, kind, filter)),
    get: async (db, id, asOf) => standing(await selectDocuments(db, kind, { ids: [id], asOf }))[0],
    history: async (db, id) => standing(await selectRevisions(db, kind, id)),
    change: (id, body) => ({ kind, id, body }),
  };
}
