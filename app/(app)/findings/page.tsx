import { notFound } from 'next/navigation';
import type { ReactElement } from 'react';
import type { PageInput } from '@/app/_session/visit';
import { filtersOf, orNotFound, titled, visit } from '@/app/_session/visit';
import { FindingBadges } from '@/components/findings/badges';
import { findingFacets } from '@/components/findings/facets';
import { FindingPanel } from '@/components/findings/finding-panel';
import { FindingsHeader } from '@/components/findings/findings-header';
import { IncidentList } from '@/components/findings/incident-list';
import { FailingSteps } from '@/components/lineage/failing-steps';
import { Filters } from '@/components/ui/filters';
import { peopleOptions } from '@/components/ui/options';
import { Empty, withQuery } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { listUsers } from '@/lib/auth/users';
import { pageOf } from '@/lib/base/page';
import { traceFailure } from '@/lib/explore/traces';
import { isPending } from '@/lib/findings/decisions';
import { detailOf } from '@/lib/findings/detail';
import { incidentHeadline, incidentsOf } from '@/lib/findings/finding';
import { findingFilterSchema, fitting, listFindings } from '@/lib/findings/findings';
import { findDataset } from '@/lib/lineage/datasets';
import { veiled } from '@/lib/lineage/veil';
import { activityNames } from '@/lib/register/activity-names';

export const generateMetadata = titled('nav.findings');

export default async function FindingsPage(input: PageInput): Promise<ReactElement> {
  const { store, principal, t, can } = await visit('findings:read');
  const filters = await filtersOf(input);
  const filter =
    findingFilterSchema.safeParse({
      ...filters,
      status: filters.status === 'all' ? undefined : (filters.status ?? 'pending'),
    }).data ?? notFound();
  const [all, activities] = [await listFindings(store, principal, t), await activityNames(store)];
  const matching = fitting(all, filter);
  const page = await orNotFound(
    Promise.resolve(incidentsOf(matching)).then((incidents) =>
      pageOf(incidents, { limit: 100, cursor: filters.cursor }),
    ),
  );
  const shown = filters.id ? (all.find(({ id }) => id === filters.id) ?? notFound()) : page.items[0]?.[0];
  const people = can('findings:decide') ? peopleOptions(await listUsers(store)) : null;
  const hrefOf = (id: string): string => withQuery('/findings', { ...filters, id });

  const rows = page.items.map((incident) => ({
    ids: incident.map(({ id }) => id),
    href: hrefOf(incident[0].id),
    headline: incidentHeadline(incident, t),
    resolvable: incident.every(({ kind }) => kind === 'control'),
    current: incident[0].incidentId === shown?.incidentId,
    badges: <FindingBadges finding={incident[0]} t={t} />,
  }));
  return (
    <>
      <FindingsHeader path="/findings" lead={t('findings.lead')} principal={principal} t={t} />
      <Filters
        filters={[{ name: 'q', label: t('ui.filter'), kind: 'search' }, ...findingFacets(all, filter, activities, t)]}
        resets="id"
      />
      {!shown && <Empty>{t('findings.empty')}</Empty>}
      {shown && (
        <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,2fr)_minmax(0,3.6fr)]">
          <div className="lg:sticky lg:top-4">
            <IncidentList rows={rows} people={people} />
            <Pager page={page} path="/findings" filters={{ ...filters, id: undefined }} t={t} />
          </div>
          <FindingPanel
            key={shown.id}
            finding={await detailOf(store, principal, shown, t)}
            others={all.filter(
              (one) =>
                one !== shown &&
                one.incidentId === shown.incidentId &&
                isPending(one) === isPending(shown) &&
                one.status !== 'closed',
            )}
            activities={activities}
            people={people}
            hrefOf={hrefOf}
            can={can}
            t={t}
          >
            {can('lineage:read') && shown.rule === 'assertion-failed' && shown.subject.dataset?.name && (
              <FailingSteps
                steps={veiled(
                  await traceFailure(store, (await findDataset(store, shown.subject.dataset)).id),
                  principal,
                )}
                t={t}
              />
            )}
          </FindingPanel>
        </div>
      )}
    </>
  );
}
