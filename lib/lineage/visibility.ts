import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { selectDatasets, selectNamespaces } from '@/db/queries/datasets';
import type { StoredEvent } from '@/db/queries/events';
import { selectRunsByRunId } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { pluck, sortedSet } from '@/lib/base/collections';
import { derivedKey } from '@/lib/base/secrets';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import { fitsNamespace } from '@/lib/openlineage/name-pattern';
import { canonicalNamespace, type Name } from '@/lib/openlineage/naming';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { withoutSecrets } from '@/lib/openlineage/secrets';
import { type ShownFacet, shownFacets } from '@/lib/openlineage/shown-facets';
import { nameKey } from './identity';

/** A pattern and a namespace meet in any of their spellings. `s3://lake/*` means the bucket. */
export function hidesNamespace(pattern: string, namespace: string): boolean {
  const spellings = [namespace, canonicalNamespace(namespace), foldNamespace(withoutSecrets(namespace))];
  const whole = pattern.replace(/(?<!\/)\/\*$/, '');
  return spellings.some((one) => fitsNamespace(pattern, one) || fitsNamespace(whole, one));
}

export const hidingSchema = z.object({ pattern: z.string(), namespaces: z.array(z.string()) });
export type Hiding = z.infer<typeof hidingSchema>;

/** Says of each person or key what their patterns hide today, so that a mistyped one does not pass for a working one. */
export async function withHidings<Holder extends { hiddenNamespaces: string[] }>(
  db: Reader,
  holders: Holder[],
): Promise<(Holder & { hides: Hiding[] })[]> {
  const known = sortedSet(pluck(await selectNamespaces(db), 'namespace'));
  const hidingOf = (pattern: string): Hiding => ({
    pattern,
    namespaces: known.filter((one) => hidesNamespace(pattern, one)),
  });
  return holders.map((holder) => ({ ...holder, hides: holder.hiddenNamespaces.map(hidingOf) }));
}

export const isRedacted = (name: Name): boolean => 'hidden' in name;

export const isHidden = ({ visibility }: Reader, ...names: (Pick<Name, 'namespace'> | null)[]): boolean =>
  names.some((name) => name !== null && visibility.hides(name.namespace));

/** Stands for a hidden name. It is keyed, because a plain hash would confirm a guess. */
export function redactedId(name: Name): string {
  return createHmac('sha256', derivedKey('veil')).update(nameKey(name)).digest('base64url').slice(0, 16);
}

/** Those that lie in no hidden namespace. */
export const visible = <Item extends Pick<Name, 'namespace'>>(db: Reader, items: Item[]): Item[] =>
  items.filter((item) => !isHidden(db, item));

/** Whether an event or its run touches something hidden. Its SQL and its error would then name that too. */
export async function touchesHidden(db: Reader, { bytes, environment }: StoredEvent): Promise<boolean> {
  if (db.visibility.hidden.length === 0) return false;
  const namespaces = bytes.toString().matchAll(/"namespace"\s*:\s*("(?:[^"\\]|\\.)*")/g);
  if ([...namespaces].some(([, quoted]) => db.visibility.hides(JSON.parse(quoted ?? '""')))) return true;
  const { run } = parseEvent(bytes, environment);
  const runs = await selectRunsByRunId(db, run ? [run.runId] : []);
  const datasetIds = runs.flatMap(({ facts }) => [...facts.inputs, ...facts.outputs]);
  return isHidden(db, ...(await selectDatasets(db, 'id', datasetIds)));
}

/** Any facet can quote people's data. */
export async function visibleFacets(db: Reader, event: StoredEvent): Promise<ShownFacet[]> {
  return db.visibility.freeText && !(await touchesHidden(db, event)) ? shownFacets(event.bytes) : [];
}
