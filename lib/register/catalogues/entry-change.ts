import type { Change } from '@/lib/evidence/audit-events';
import { catalogueDocuments } from '../record/documents';
import type { CatalogueKind } from '../record/fields';
import { CATALOGUE_FIELDS, type CatalogueEntry, type CatalogueValues } from './entry';

export function valuesOfEntry(entry: CatalogueEntry): CatalogueValues {
  const values = Object.entries(entry).filter(([field]) => field in CATALOGUE_FIELDS);
  return Object.fromEntries(values) as CatalogueValues;
}

export function entryChange(
  kind: CatalogueKind,
  entryId: string,
  values: CatalogueValues,
  removed: boolean = false,
  mergedInto: string | null = null,
): Change {
  return catalogueDocuments.change(`${kind}/${entryId}`, { ...values, kind, entryId, removed, mergedInto });
}
