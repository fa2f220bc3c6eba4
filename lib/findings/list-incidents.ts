import {
  countIncidents,
  countIncidentsBy,
  FACETS,
  type Facet,
  selectLeadingFindings,
} from '@/db/queries/finding-states';
import type { Reader } from '@/db/store';
import { groupBy, pluck } from '@/lib/base/collections';
import { offsetPage, type Page, type PageQuery } from '@/lib/base/page';
import type { Translator } from '@/lib/language/translate';
import type { Finding } from './finding';
import { criteriaOf, describeFindings, type FindingFilter, findFindings } from './findings';

/** Findings that are one thing to decide. */
export interface Incident {
  lead: Finding;
  members: Finding[];
}

export function totalIncidents(db: Reader, filter: FindingFilter, t: Translator): Promise<number> {
  return countIncidents(db, criteriaOf(filter, t));
}

export async function listIncidents(
  db: Reader,
  query: FindingFilter & PageQuery,
  t: Translator,
): Promise<Page<Incident>> {
  const criteria = criteriaOf(query, t);
  return offsetPage(
    query,
    async (slice) => ({
      rows: await selectLeadingFindings(db, criteria, slice),
      total: await countIncidents(db, criteria),
    }),
    async (rows) => {
      const incidentId = pluck(rows, 'incidentId');
      const members = groupBy(await findFindings(db, { ...criteria, incidentId }, t), (one) => one.incidentId);
      return (await describeFindings(db, rows, t)).map((lead) => ({
        lead,
        members: members.get(lead.incidentId) ?? [],
      }));
    },
  );
}

export type FacetCounts = Record<Facet, Map<string | null, number>>;

/** For each choice, the number of incidents that it would show, given the other filters. */
export async function countFacets(db: Reader, filter: FindingFilter, t: Translator): Promise<FacetCounts> {
  const counts: Partial<FacetCounts> = {};
  for (const facet of FACETS)
    counts[facet] = await countIncidentsBy(db, criteriaOf({ ...filter, [facet]: undefined }, t), facet);
  counts.status?.set('all', await totalIncidents(db, { ...filter, status: undefined }, t));
  return counts as FacetCounts;
}
