import type { Warning } from './event';
import { type Facet, type FacetKind, isObject, parseFacet } from './facets';
import { storable } from './text';

export interface FacetReader {
  /** Every facet's name, and whether it is being removed. */
  present: [name: string, deleted: boolean][];
  /** Undefined when the facet is absent or unreadable, null when it is being removed. */
  read<Kind extends FacetKind>(kind: Kind, name?: string): Facet<Kind> | null | undefined;
}

const isDeletion = (facet: unknown): boolean => isObject(facet) && facet._deleted === true;

export function facetReader(raw: unknown, path: string, warnings: Warning[]): FacetReader {
  const warn = (facet: string, cause: string): void => {
    warnings.push({ code: 'facet-malformed', values: { facet, cause } });
  };
  const facets = isObject(raw) ? raw : {};
  if (raw !== undefined && raw !== null && !isObject(raw)) warn(path, 'expected an object');
  return {
    present: Object.entries(facets)
      .filter(([, facet]) => facet !== null)
      .map(([name, facet]) => [storable(name), isDeletion(facet)]),
    read(kind, name = kind) {
      const facet = facets[name];
      if (facet === undefined || facet === null) return undefined;
      if (isDeletion(facet)) return null;
      const { value, fault } = parseFacet(kind, facet);
      if (fault) warn(`${path}.${name}`, storable(fault));
      return value;
    },
  };
}
