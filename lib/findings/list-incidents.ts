import {
  countIncidents,
  countIncidentsBy,
  FACETS,
  type Facet,
  selectIncidentMembers,
  selectLeadingFindings,
} from '@/db/queries/finding-states';
import { groupBy, pluck } from '@/lib/base/collections';
import { offsetPage, type Page, type PageQuery } from '@/lib/base/page';
import type { Finding } from './finding';
import { type Asking, criteriaOf, describeFindings, type FindingFilter, scopeOf } from './findings';

/** Findings that are one thing to decide. */
export interface Incident {
  lead: Finding;
  members: { id: string; kind: string }[];
}

export async function totalIncidents(asking: Asking, filter: FindingFilter): Promise<number> {
  return countIncidents(asking.store, await scopeOf(asking), criteriaOf(filter, asking.t));
}

export async function listIncidents(asking: Asking, query: FindingFilter & PageQuery): Promise<Page<Incident>> {
  const { store, t } = asking;
  const scope = await scopeOf(asking);
  const criteria = criteriaOf(query, t);
  return offsetPage(
    query,
    async (slice) => ({
      rows: await selectLeadingFindings(store, scope, criteria, slice),
      total: await countIncidents(store, scope, criteria),
    }),
    async (rows) => {
      const incidentId = pluck(rows, 'incidentId');
      const members = groupBy(
        await selectIncidentMembers(store, scope, { ...criteria, incidentId }),
        (one) => one.incidentId,
      );
      return (await describeFindings(asking, rows)).map((lead) => ({
        lead,
        members: members.get(lead.incidentId) ?? [],
      }));
    },
  );
}

export type FacetCounts = Record<Facet, Map<string | null, number>>;

/** For each choice, the number of incidents that it would show, given the other filters. */
export async function countFacets(asking: Asking, filter: FindingFilter): Promise<FacetCounts> {
  const scope = await scopeOf(asking);
  const counts: Partial<FacetCounts> = {};
  for (const facet of FACETS)
    counts[facet] = await countIncidentsBy(
      asking.store,
      scope,
      criteriaOf({ ...filter, [facet]: undefined }, asking.t),
      facet,
    );
  counts.status?.set('all', await totalIncidents(asking, { ...filter, status: undefined }));
  return counts as FacetCounts;
}
