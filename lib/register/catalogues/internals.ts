import type { CatalogueEntry } from './entry';

/** An entry for readers outside: who gets the data and where, without the paperwork and the systems behind it. */
export function withoutInternals(entry: CatalogueEntry): CatalogueEntry {
  const paperwork = {
    contract: null,
    contractSignedOn: null,
    contractEndsOn: null,
    transferAssessedOn: null,
    transferAssessment: null,
  };
  return { ...entry, ...paperwork, patterns: [], stated: null };
}
