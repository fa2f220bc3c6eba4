import { notFound } from 'next/navigation';
import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { FindingBadges } from '@/components/findings/badges';
import { findingFacets } from '@/components/findings/facets';
import { FindingPanel } from '@/components/findings/finding-panel';
import { IncidentList } from '@/components/findings/incident-list';
import { FailingSteps } from '@/components/lineage/failing-steps';
import { AreaHeader } from '@/components/shell/area-header';
import { Filters } from '@/components/ui/filters';
import { peopleOptions } from '@/components/ui/options';
import { Empty, withQuery } from '@/components/ui/page';
import { Pager } from '@/components/ui/table';
import { listUsers } from '@/lib/auth/users';
import { traceFailure } from '@/lib/explore/traces';
import { FINDING_STATUSES, isPending, PENDING } from '@/lib/findings/decisions/decisions';
import { shownOf, standsLike } from '@/lib/findings/decisions/seen';
import { getFinding } from '@/lib/findings/detail';
import { incidentHeadline } from '@/lib/findings/finding';
import { findFindings, findingFilterSchema, findingsWithIds } from '@/lib/findings/findings';
import { countFacets, listIncidents } from '@/lib/findings/list-incidents';
import { findDataset } from '@/lib/lineage/datasets';
import { activityNames } from '@/lib/register/activities/names';

export default async function FindingsPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('findings:read', input);
  const status = filters.status === 'all' ? undefined : (filters.status ?? 'pending');
  const filter = findingFilterSchema.safeParse({ ...filters, status }).data ?? notFound();
  const page = await orNotFound(read(listIncidents, { ...filter, limit: 50, cursor: filters.cursor }, t));
  const { id: asked } = filters;
  const shown = asked ? (await orNotFound(read(findingsWithIds, [asked], t)))[0] : page.items[0]?.lead;
  const alike =
    shown && isPending(shown)
      ? PENDING
      : FINDING_STATUSES.filter((one) => one !== 'closed' && !isPending({ status: one }));
  const incident = shown ? await read(findFindings, { incidentId: [shown.incidentId], status: alike }, t) : [];
  const activities = await read(activityNames);
  const users = await read(listUsers);
  const people = can('findings:decide') ? peopleOptions(users) : null;
  const counts = await read(countFacets, filter, t);
  const facets = findingFacets(counts, filter, [...activities.values()], users, t);
  const hrefOf = (id: string): string => withQuery('/findings', { ...filters, id });
  const rows = page.items.map(({ lead, members }) => ({
    findings: members.filter((one) => standsLike(one, lead)).map(shownOf),
    href: hrefOf(lead.id),
    headline: incidentHeadline(lead, members.length, t),
    current: lead.incidentId === shown?.incidentId,
    badges: <FindingBadges finding={lead} />,
  }));
  return (
    <>
      <AreaHeader path="/findings" />
      <Filters filters={[{ name: 'q', label: t('ui.filter'), kind: 'search' }, ...facets]} resets="id" />
      {!shown && <Empty>{t('findings.empty')}</Empty>}
      {shown && (
        <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,2fr)_minmax(0,3.6fr)]">
          <div className="lg:sticky lg:top-4">
            <IncidentList rows={rows} people={people} />
            <Pager page={page} resets="id" />
          </div>
          <FindingPanel
            key={shown.id}
            finding={await read(getFinding, shown.id, t)}
            others={incident.filter(({ id }) => id !== shown.id)}
            activities={activities}
            people={people}
            hrefOf={hrefOf}
          >
            {can('lineage:read') && shown.rule === 'assertion-failed' && shown.subject.dataset?.name && (
              <FailingSteps steps={await read(traceFailure, (await read(findDataset, shown.subject.dataset)).id)} />
            )}
          </FindingPanel>
        </div>
      )}
    </>
  );
}
