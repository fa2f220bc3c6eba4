import { createHmac } from 'node:crypto';
import { selectNamespaces } from '@/db/queries/datasets';
import type { NameFilter } from '@/db/queries/scope';
import type { Reader } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { Refusal } from '@/lib/base/http-error';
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

type Sighted = Pick<Principal, 'hiddenNamespaces'>;

export function hides({ hiddenNamespaces = [] }: Sighted, namespace: string): boolean {
  return hiddenNamespaces.some((pattern) =>
    [namespace, canonicalNamespace(namespace), foldNamespace(withoutSecrets(namespace))].some((one) =>
      fitsNamespace(pattern, one),
    ),
  );
}

export const isVeiled = (name: Name): boolean => 'hidden' in name;

/** Stands for a hidden name. It is keyed, because a plain hash would confirm a guess. */
export function veiledId(name: Name): string {
  return createHmac('sha256', derivedKey('veil')).update(nameKey(name)).digest('base64url').slice(0, 16);
}

/** The value with each hidden job or dataset made nameless, and without the texts beside it that could name it. */
export function veiled<T>(value: T, reader: Sighted): T {
  if (!reader.hiddenNamespaces?.length) return value;
  const names: string[] = [];
  const walk = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(walk);
    if (!isObject(part)) return part;
    if (typeof part.namespace === 'string' && 'name' in part && hides(reader, part.namespace)) {
      names.push(String(part.name), part.namespace);
      return { id: veiledId(part as Name), namespace: '', name: '', hidden: true };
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
export async function hiddenFrom(db: Reader, reader: Sighted): Promise<string[]> {
  const known = reader.hiddenNamespaces?.length ? await selectNamespaces(db) : [];
  return known.map(({ namespace }) => namespace).filter((one) => hides(reader, one));
}

/** A list's filter, with what this reader may not see left out. */
export async function sightOf<Filter extends NameFilter>(db: Reader, reader: Sighted, filter: Filter): Promise<Filter> {
  return { ...filter, environment: otherEnvironment(filter.environment), hidden: await hiddenFrom(db, reader) };
}

/** A hidden dataset is as unknown as one that does not exist. */
export async function visibleDataset(db: Reader, reader: Sighted, name: Name): Promise<Identified> {
  const dataset = await findDataset(db, name);
  if ([name, dataset].some(({ namespace }) => hides(reader, namespace))) throw unknownDataset(name);
  return dataset;
}

/** Whether a JSON text names a hidden namespace anywhere. */
function namesHidden(json: string, reader: Sighted): boolean {
  return (
    Boolean(reader.hiddenNamespaces?.length) &&
    [...json.matchAll(/"namespace"\s*:\s*("(?:[^"\\]|\\.)*")/g)].some(([, quoted]) =>
      hides(reader, JSON.parse(quoted ?? '""')),
    )
  );
}

export function unlessVeiled(event: Buffer, reader: Sighted): Buffer {
  if (namesHidden(event.toString(), reader)) throw new Refusal(403, 'refusal.veiled');
  return event;
}

/** An event's facets, or none if it names something hidden: its SQL would too. */
export function visibleFacets(event: Buffer, reader: Sighted): ShownFacet[] {
  return namesHidden(event.toString(), reader) ? [] : shownFacets(event);
}
