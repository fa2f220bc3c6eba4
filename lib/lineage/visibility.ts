import { createHmac } from 'node:crypto';
import { selectNamespaces } from '@/db/queries/datasets';
import type { NameFilter } from '@/db/queries/scope';
import type { Reader } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { pluck } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { derivedKey } from '@/lib/base/secrets';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { isObject } from '@/lib/openlineage/facets';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import { fitsNamespace } from '@/lib/openlineage/name-pattern';
import type { Name } from '@/lib/openlineage/naming';
import { canonicalNamespace } from '@/lib/openlineage/naming';
import { withoutSecrets } from '@/lib/openlineage/secrets';
import type { ShownFacet } from '@/lib/openlineage/shown-facets';
import { shownFacets } from '@/lib/openlineage/shown-facets';
import { findDataset, unknownDataset } from './datasets';
import type { Identified } from './identity';
import { nameKey } from './identity';

type Viewer = Pick<Principal, 'hiddenNamespaces'>;

export function hides({ hiddenNamespaces = [] }: Viewer, namespace: string): boolean {
  return hiddenNamespaces.some((pattern) =>
    [namespace, canonicalNamespace(namespace), foldNamespace(withoutSecrets(namespace))].some((one) =>
      fitsNamespace(pattern, one),
    ),
  );
}

export const isRedacted = (name: Name): boolean => 'hidden' in name;

/** Stands for a hidden name. It is keyed, because a plain hash would confirm a guess. */
export function redactedId(name: Name): string {
  return createHmac('sha256', derivedKey('veil')).update(nameKey(name)).digest('base64url').slice(0, 16);
}

/** The value with each hidden job or dataset made nameless, and without the texts beside it that could name it. */
export function redact<T>(value: T, reader: Viewer): T {
  if (!reader.hiddenNamespaces?.length) return value;
  const names: string[] = [];
  const walk = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(walk);
    if (!isObject(part)) return part;
    if (typeof part.namespace === 'string' && 'name' in part && hides(reader, part.namespace)) {
      names.push(String(part.name), part.namespace);
      return { id: redactedId(part as Name), namespace: '', name: '', hidden: true };
    }
    const before = names.length;
    const shown = Object.fromEntries(Object.entries(part).map(([key, one]) => [key, walk(one)]));
    if (names.length === before) return shown;
    for (const key of ['error', 'sql', ...('dataset' in shown ? ['column', 'expected', 'actual'] : [])])
      if (shown[key]) shown[key] = null;
    if (shown.details) shown.details = [];
    if (typeof shown.headline === 'string')
      shown.headline = names.slice(before).reduce((text, name) => text.replaceAll(name, '…'), shown.headline);
    return shown;
  };
  return walk(value) as T;
}

/** The known namespaces that this reader may not see. */
export async function hiddenFrom(db: Reader, reader: Viewer): Promise<string[]> {
  const known = reader.hiddenNamespaces?.length ? await selectNamespaces(db) : [];
  return pluck(known, 'namespace').filter((one) => hides(reader, one));
}

/** A list's filter, with what this reader may not see left out. */
export async function withVisibility<Filter extends NameFilter>(
  db: Reader,
  reader: Viewer,
  filter: Filter,
): Promise<Filter> {
  return { ...filter, environment: otherEnvironment(filter.environment), hidden: await hiddenFrom(db, reader) };
}

/** A hidden dataset is as unknown as one that does not exist. */
export async function visibleDataset(db: Reader, reader: Viewer, name: Name): Promise<Identified> {
  const dataset = await findDataset(db, name);
  if ([name, dataset].some(({ namespace }) => hides(reader, namespace))) throw unknownDataset(name);
  return dataset;
}

/** Whether a JSON text names a hidden namespace anywhere. */
function namesHidden(json: string, reader: Viewer): boolean {
  return (
    Boolean(reader.hiddenNamespaces?.length) &&
    [...json.matchAll(/"namespace"\s*:\s*("(?:[^"\\]|\\.)*")/g)].some(([, quoted]) =>
      hides(reader, JSON.parse(quoted ?? '""')),
    )
  );
}

export function unlessHidden(event: Buffer, reader: Viewer): Buffer {
  if (namesHidden(event.toString(), reader)) throw new HttpError(403, 'refusal.veiled');
  return event;
}

/** An event's facets, or none if it names something hidden: its SQL would too. */
export function visibleFacets(event: Buffer, reader: Viewer): ShownFacet[] {
  return namesHidden(event.toString(), reader) ? [] : shownFacets(event);
}
