import type { Change } from '@/lib/evidence/audit-events';
import { catalogueDocuments } from '../record/documents';
import type { CatalogueKind } from '../record/fields';
import type { CatalogueEntry, CatalogueValues } from './entry';

export function valuesOfEntry(entry: CatalogueEntry): CatalogueValues {
  const { kind, id, revision, stated, ...values } = entry;
  return values;
}

export function entryChange(
  kind: CatalogueKind,
  entryId: string,
  values: CatalogueValues,
  removed: boolean = false,
): Change {
  return catalogueDocuments.change(`${kind}/${entryId}`, { ...values, kind, entryId, removed });
}
