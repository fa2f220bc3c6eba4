import type { ReactElement } from 'react';
import { filtersOf, orNotFound, type PageInput, titled, visit } from '@/app/_session/visit';
import { FindingStatusBadge, SeverityBadge } from '@/components/findings/badges';
import { JobLink } from '@/components/lineage/links';
import { RunTable } from '@/components/lineage/runs';
import { ActivityLink } from '@/components/register/badges';
import { Filters } from '@/components/ui/filters';
import { FormDialog } from '@/components/ui/form-dialog';
import { Empty, Fact, Lines, Link, PageHeader, withQuery } from '@/components/ui/page';
import { DECISIONS, FINDING_STATUSES } from '@/lib/findings/decisions';
import { findingFilterSchema, getFinding, headlineOf, listFindings } from '@/lib/findings/findings';
import { activityNames } from '@/lib/register/activity-names';

export const generateMetadata = titled('nav.findings');

export default async function FindingsPage(input: PageInput): Promise<ReactElement> {
  const { store, principal, t, can } = await visit('findings:read');
  const filters = await filtersOf(input);
  const findings = await listFindings(store, principal, findingFilterSchema.safeParse(filters).data);
  const id = filters.id ?? findings[0]?.id;
  const shown = id ? await orNotFound(getFinding(store, principal, id)) : null;
  return (
    <>
      <PageHeader title={t('nav.findings')} lead={t('findings.lead')} />
      <Filters
        filters={[
          {
            name: 'status',
            label: t('label.status'),
            blank: t('ui.all'),
            options: FINDING_STATUSES.map((value) => ({ value, label: t(`findingStatus.${value}`) })),
          },
        ]}
      />
      {!shown && <Empty>{t('findings.empty')}</Empty>}
      {shown && (
        <div className="grid items-start gap-6 lg:grid-cols-[2fr_3fr]">
          <ul>
            {findings.map((one) => (
              <li key={one.id}>
                <Link
                  href={withQuery('/findings', { ...filters, id: one.id })}
                  aria-current={one.id === id}
                  className="block space-y-1 border-t border-rule p-2 aria-[current=true]:bg-wash"
                >
                  <div>{headlineOf(one, t)}</div>
                  <SeverityBadge severity={one.severity} t={t} /> <FindingStatusBadge status={one.status} t={t} />
                </Link>
              </li>
            ))}
          </ul>
          <article className="card space-y-4">
            <h2 className="text-base font-semibold">{headlineOf(shown, t)}</h2>
            <div className="flex gap-2">
              {can('findings:decide') &&
                DECISIONS.map((status) => (
                  <FormDialog
                    key={status}
                    label={t(`decide.${status}`)}
                    route={`POST /findings/${id}/decisions`}
                    fixed={{ status }}
                    fields={[{ name: 'reason', label: t('field.reason'), kind: 'paragraph', required: true }]}
                  />
                ))}
            </div>
            <dl>
              <Fact label={t('label.job')}>
                <JobLink job={shown.subject.job} linked={can('lineage:read')} />
              </Fact>
              <Fact label={t('sheet.activity')}>
                <ActivityLink
                  activity={(await activityNames(store)).get(shown.activityId ?? '')}
                  linked={can('register:read')}
                  none={t('job.unassigned')}
                />
              </Fact>
              <Fact label={t('activity.history')}>
                <Lines
                  lines={shown.decisions.map(
                    (one) => `${t(`findingStatus.${one.status}`)}: ${one.reason} (${one.by}, ${t.date(one.at)})`,
                  )}
                />
              </Fact>
            </dl>
            <RunTable runs={shown.runs} linked={can('lineage:read')} t={t} />
          </article>
        </div>
      )}
    </>
  );
}
