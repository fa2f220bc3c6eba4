import { createHmac } from 'node:crypto';
import type { Reader } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import { derivedKey } from '@/lib/base/secrets';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import { fitsNamespace } from '@/lib/openlineage/name-pattern';
import { canonicalNamespace, type Name } from '@/lib/openlineage/naming';
import { withoutSecrets } from '@/lib/openlineage/secrets';
import { type ShownFacet, shownFacets } from '@/lib/openlineage/shown-facets';
import { nameKey } from './identity';

/** A pattern and a namespace meet in any of their spellings. `s3://lake/*` means the bucket. */
export function hidesNamespace(pattern: string, namespace: string): boolean {
  const spellings = [namespace, canonicalNamespace(namespace), foldNamespace(withoutSecrets(namespace))];
  const whole = pattern.replace(/(?<!\/)\/\*$/, '');
  return spellings.some((one) => fitsNamespace(pattern, one) || fitsNamespace(whole, one));
}

export const isRedacted = (name: Name): boolean => 'hidden' in name;

export const isHidden = ({ visibility }: Reader, ...names: (Pick<Name, 'namespace'> | null)[]): boolean =>
  names.some((name) => name !== null && visibility.hides(name.namespace));

/** Stands for a hidden name. It is keyed, because a plain hash would confirm a guess. */
export function redactedId(name: Name): string {
  return createHmac('sha256', derivedKey('veil')).update(nameKey(name)).digest('base64url').slice(0, 16);
}

/** Whether an event names a hidden namespace anywhere. */
export function namesHidden(db: Reader, event: Buffer): boolean {
  if (db.visibility.hidden.length === 0) return false;
  const namespaces = event.toString().matchAll(/"namespace"\s*:\s*("(?:[^"\\]|\\.)*")/g);
  return [...namespaces].some(([, quoted]) => db.visibility.hides(JSON.parse(quoted ?? '""')));
}

export function unlessHidden(db: Reader, event: Buffer): Buffer {
  if (namesHidden(db, event)) throw new HttpError(403, 'refusal.veiled');
  return event;
}

/** Any facet can quote people's data, and the SQL of an event that names something hidden would name it too. */
export function visibleFacets(db: Reader, event: Buffer): ShownFacet[] {
  return db.visibility.freeText && !namesHidden(db, event) ? shownFacets(event) : [];
}
