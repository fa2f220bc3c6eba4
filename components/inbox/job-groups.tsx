'use client';

import type { ReactElement } from 'react';
import { SeverityBadge } from '@/components/findings/severity-badge';
import { Disclosure } from '@/components/ui/disclosure';
import type { Option } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { dotted, Link } from '@/components/ui/page';
import { useSelection } from '@/components/ui/use-selection';
import { idsOf } from '@/lib/base/collections';
import { SEVERITIES } from '@/lib/findings/severity';
import type { Group } from '@/lib/register/assignment/inbox';
import { SortDialog } from './sort-dialog';

interface Props {
  groups: Group[];
  /** By job and by group: the personal data that it touches and where it sends it, in words. */
  stakes: Record<string, string>;
  activities: Option[] | null;
}

/** With no `activities` the reader may only look. */
export function JobGroups({ groups, stakes, activities }: Props): ReactElement {
  const t = useT();
  const all = groups.flatMap(({ jobs }) => idsOf(jobs));
  const { chosen, box } = useSelection(all);
  const stakeOf = (id: string, rank?: number): ReactElement | null =>
    stakes[id] ? (
      <span className="note mt-0.5 block">
        {rank && <SeverityBadge severity={SEVERITIES[rank] ?? 'critical'} />} {stakes[id]}
      </span>
    ) : null;
  return (
    <div>
      <div className="sticky top-0 flex min-h-12 items-center gap-3 bg-page py-2">
        {activities && box(all, t('ui.selectAll'))}
        <span className="grow text-quiet">{t('inbox.summary', { jobs: all.length, groups: groups.length })}</span>
        {activities && (
          <SortDialog
            label={t('inbox.assignChosen', { count: chosen.length })}
            look="button-primary"
            disabled={chosen.length === 0}
            activities={activities}
            jobIds={chosen}
          />
        )}
      </div>
      <ul>
        {groups.map(({ id, name, namespace, integrations, pattern, exact, jobs }) => (
          <li
            key={id}
            className="flex items-start gap-x-3 gap-y-1 border-t border-rule py-2.5 max-sm:flex-wrap max-sm:*:[details]:basis-5/6"
          >
            {activities && box(idsOf(jobs), name ?? namespace)}
            <Disclosure
              title={name ?? namespace}
              detail={
                <>
                  {dotted(t('count.jobs', { count: jobs.length }), name && namespace, ...integrations)}
                  {stakeOf(id, jobs[0]?.exposure.rank)}
                </>
              }
            >
              {() => (
                <ul className="mt-2 space-y-1.5">
                  {jobs.map((job) => (
                    <li key={job.id} className="flex gap-2">
                      {activities && box([job.id], job.name)}
                      <div className="min-w-0">
                        <Link href={`/jobs/${job.id}`}>{job.name}</Link>
                        {stakeOf(job.id)}
                      </div>
                    </li>
                  ))}
                </ul>
              )}
            </Disclosure>
            {activities && (
              <SortDialog
                label={t('inbox.assign')}
                title={name ?? namespace}
                intro={t('inbox.assignIntro', { count: jobs.length })}
                activities={activities}
                jobIds={idsOf(jobs)}
              />
            )}
            {activities && (
              <SortDialog
                label={t('inbox.writeRule')}
                title={name ?? namespace}
                intro={t(exact ? 'inbox.ruleIntro' : 'inbox.noExactRule')}
                activities={activities}
                pattern={exact ? pattern : { namespace, name: '' }}
              />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
