import type { ReactElement, ReactNode } from 'react';
import { DatasetLink, JobLink } from '@/components/lineage/links';
import { CommitDetails, RunTable } from '@/components/lineage/runs';
import { ActivityLink } from '@/components/register/badges';
import type { Option } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Fact, Lines, Link, Section } from '@/components/ui/page';
import type { Permission } from '@/lib/auth/permissions';
import { idsOf } from '@/lib/base/collections';
import type { FindingDetail } from '@/lib/findings/detail';
import type { Finding } from '@/lib/findings/finding';
import type { Translator } from '@/lib/language/translate';
import type { ActivityName } from '@/lib/register/activities/names';
import { FindingBadges } from './badges';
import { DecisionButtons } from './decision-buttons';
import { RunChart } from './run-chart';

interface Props {
  finding: FindingDetail;
  /** The incident's other findings. */
  others: Finding[];
  activities: Map<string, ActivityName>;
  people: Option[] | null;
  hrefOf(id: string): string;
  can(permission: Permission): boolean;
  t: Translator;
  children?: ReactNode;
}

const LISTED = 12;

function Some({ lines, t }: { lines: ReactNode[]; t: Translator }): ReactElement {
  return (
    <Lines
      lines={
        lines.length > LISTED
          ? [...lines.slice(0, LISTED), t('ui.shown', { shown: LISTED, total: lines.length })]
          : lines
      }
    />
  );
}

export function FindingPanel({ finding, others, activities, people, hrefOf, can, t, children }: Props): ReactElement {
  const { id, subject, explanation, runs, history, downstream, timeline, assignee, dueOn } = finding;
  const linked = can('lineage:read');
  const [latest] = runs;
  const incident = [finding, ...others];
  const activity = (activityId: string | null): ReactElement => (
    <ActivityLink
      key={activityId}
      activity={activities.get(activityId ?? '')}
      linked={can('register:read')}
      none={t('job.unassigned')}
    />
  );
  return (
    <article className="card min-w-0 space-y-5">
      <div className="space-y-2">
        <h2 className="text-base font-semibold">{finding.headline}</h2>
        <p className="flex flex-wrap items-center gap-2 text-quiet">
          <FindingBadges finding={finding} t={t} />
          {t('finding.times', {
            count: finding.occurrences,
            first: t.date(finding.firstSeen),
            last: t.date(finding.lastSeen),
          })}
        </p>
        {finding.details.length > 0 && <Some lines={finding.details} t={t} />}
      </div>
      <div className="flex flex-wrap gap-2">
        {people && finding.status !== 'closed' && (
          <DecisionButtons
            ids={idsOf(incident)}
            resolvable={incident.every(({ kind }) => kind === 'control')}
            reopenable={finding.decision?.status === finding.status && finding.status !== 'open'}
            people={people}
            task={{ assigneeId: assignee?.id, dueOn }}
            next={hrefOf(id)}
          />
        )}
        {can('findings:comment') && (
          <FormDialog
            shortcut="c"
            label={t('finding.comment')}
            route="POST /findings/comments"
            fixed={{ ids: [id] }}
            fields={[{ name: 'text', label: t('finding.commentText'), kind: 'paragraph', required: true }]}
          />
        )}
        {subject.activityId && subject.sourceActivityId && can('register:manage') && (
          <FormDialog
            label={t('finding.compatibility')}
            look="button-primary"
            next={hrefOf(id)}
            route="POST /activities/{id}/compatibility"
            id={subject.activityId}
            fixed={{ sourceActivityId: subject.sourceActivityId }}
            fields={[{ name: 'note', label: t('field.reason'), kind: 'paragraph', required: true }]}
          />
        )}
      </div>
      <dl>
        {(['why', 'touches', 'closes'] as const).map((part) => (
          <Fact key={part} label={t(`finding.${part}`)}>
            {explanation[part]}
          </Fact>
        ))}
        <Fact label={t('sheet.activity')}>{activity(finding.activityId)}</Fact>
        {subject.job && (
          <Fact label={t('label.job')}>
            <JobLink job={subject.job} linked={linked} />
          </Fact>
        )}
        {(assignee || dueOn) && (
          <Fact label={t('finding.assignee')}>
            {[assignee?.name, dueOn && `${t('finding.dueOn')} ${t.date(dueOn)}`].filter(Boolean).join(' · ')}
          </Fact>
        )}
        {others.length > 0 && (
          <Fact label={t('finding.together')}>
            <Some
              t={t}
              lines={others.map((one) => (
                <Link key={one.id} href={hrefOf(one.id)} scroll={false}>
                  {one.headline}
                </Link>
              ))}
            />
          </Fact>
        )}
        {latest?.error && (
          <Fact label={t('label.error')}>
            <pre>{latest.error}</pre>
          </Fact>
        )}
        {latest?.provenance.commit && (
          <Fact label={t('label.commit')}>
            <CommitDetails provenance={latest.provenance} t={t} />
          </Fact>
        )}
        {downstream.datasets.length > 0 && (
          <Fact label={t('finding.downstream')}>
            <Some t={t} lines={downstream.activityIds.map(activity)} />
            <Some
              t={t}
              lines={downstream.datasets.map((one) => (
                <DatasetLink key={one.namespace + one.name} dataset={one} linked={linked} />
              ))}
            />
          </Fact>
        )}
      </dl>
      {timeline.length > 0 && (
        <Section title={t('activity.history')}>
          <Lines
            lines={timeline.map(({ text, by, at }) => (
              <div key={at + text} className="whitespace-pre-line pb-1.5">
                {text}
                <div className="note">
                  {by}, {t.time(at)}
                </div>
              </div>
            ))}
          />
        </Section>
      )}
      {history.length > 0 && (
        <Section title={t('finding.runHistory')}>
          <RunChart runs={history} t={t} />
        </Section>
      )}
      {children}
      {runs.length > 0 && (
        <Section title={t('label.occurrences')}>
          <RunTable runs={runs} linked={linked} t={t} />
        </Section>
      )}
    </article>
  );
}
