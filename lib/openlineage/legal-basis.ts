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

const CITATION = /^(?:gdpr|dsgvo)?(?:art(?:icle|ikel)?)?6(?:abs)?1(?:s1)?(?:lit)?([a-f])(?:gdpr|dsgvo)?$/;

/** Lenient about case, separators and the plural, and takes one cited letter. Any other value stays as it was sent. */
export function readLegalBasis(sent: string): string {
  const letter = CITATION.exec(sent.toLowerCase().replace(/[^a-z\d]/g, ''))?.[1];
  return LEGAL_BASES.find((basis, at) => stem(basis) === stem(sent) || 'abcdef'[at] === letter) ?? sent;
}

export function isLegalBasis(value: string | null): value is LegalBasis {
  return LEGAL_BASES.includes(value as LegalBasis);
}
