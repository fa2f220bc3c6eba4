import type { CatalogueKind } from '../record/fields';
import { catalogueOf } from './catalogue';
import { STARTER_CATALOGUE } from './starter';

export const STARTERS = catalogueOf(STARTER_CATALOGUE);

/** A word that happens to be an entry's id, such as "backup", must not take on what that entry says. */
export function asWritten(kind: CatalogueKind, text: string): string {
  return STARTERS.find(kind, text)?.id === text ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}
