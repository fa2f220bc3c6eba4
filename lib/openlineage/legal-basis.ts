/** Art. 6(1)(a) to (f), in that order, as the `processing` facet spells them. */
export const LEGAL_BASES = [
  'consent',
  'contract',
  'legal-obligation',
  'vital-interests',
  'public-task',
  'legitimate-interest',
] as const;
export type LegalBasis = (typeof LEGAL_BASES)[number];

const stem = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[\s_-]+/g, '')
    .replace(/s$/, '');

/** Lenient about case, separators and the plural. Any other value stays as it was sent. */
export function readLegalBasis(sent: string): string {
  return LEGAL_BASES.find((basis) => stem(basis) === stem(sent)) ?? sent;
}

export function isLegalBasis(value: string | null): value is LegalBasis {
  return LEGAL_BASES.includes(value as LegalBasis);
}
