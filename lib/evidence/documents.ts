import type { z } from 'zod';
import { type DocumentRow, selectDocuments, selectDocumentsAbout, selectRevisions } from '@/db/queries/documents';
import type { Reader } from '@/db/store';
import { oncePer } from '@/lib/base/memo';
import type { Actor, Change } from './audit-events';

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
  /** Those whose `datasetId` is one of these. */
  about(db: Reader, datasetIds: string[], asOf?: number): Promise<Revision<Body>[]>;
  get(db: Reader, id: string, asOf?: number): Promise<Revision<Body> | undefined>;
  history(db: Reader, id: string): Promise<Revision<Body>[]>;
  change(id: string, body: Body | null): Change;
  /** Reads only a part of each, where the rest is large. */
  inPart<Part>(part: z.ZodType<Part>): Pick<Collection<Part>, 'all' | 'get'>;
}

const schemas = new Map<string, z.ZodType>();

/** Whether its collection could read it back. */
export const isReadable = ({ kind, body }: Change): boolean =>
  body === null || (schemas.get(kind)?.safeParse(body).success ?? true);

/** Stored revisions never change, so `schema` must take all that any release wrote. Give a new field a default. */
export function collection<Body>(kind: string, schema: z.ZodType<Body>): Collection<Body> {
  schemas.set(kind, schema);
  return readBy(kind, schema);
}

function readBy<Body>(kind: string, schema: z.ZodType<Body>): Collection<Body> {
  const standing = (rows: DocumentRow[]): Revision<Body>[] =>
    rows
      .filter((row) => row.body !== null)
      .map(({ id, revision, at, action, actorId, actorName, body }) => ({
        id,
        revision,
        at,
        action,
        by: { id: actorId, name: actorName },
        body: schema.parse(body),
      }));
  return {
    kind,
    all: async (db, filter = {}) => standing(await selectDocuments(db, kind, filter)),
    about: async (db, datasetIds, asOf) => standing(await selectDocumentsAbout(db, kind, datasetIds, asOf)),
    get: async (db, id, asOf) => standing(await selectDocuments(db, kind, { ids: [id], asOf }))[0],
    history: async (db, id) => standing(await selectRevisions(db, kind, id)),
    change(id, body) {
      // What could not be read back must not enter the log.
      if (body !== null) schema.parse(body);
      return { kind, id, body };
    },
    inPart: (part) => readBy(kind, part),
  };
}

const settled = new WeakSet<Reader>();

/** The same transaction, for work during which no document changes. */
export function withSettledDocuments<Db extends Reader>(tx: Db): Db {
  const own = { ...tx };
  settled.add(own);
  return own;
}

type Load<T> = (db: Reader, asOf?: number) => Promise<T>;

/** For what follows from documents alone: such work loads it once, and must not change it. */
export function onceWhileSettled<T>(load: Load<T>): Load<T> {
  const once = oncePer((db: Reader) => load(db));
  return (db, asOf) => (asOf === undefined && settled.has(db) ? once(db) : load(db, asOf));
}
