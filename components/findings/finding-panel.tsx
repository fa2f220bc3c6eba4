import type { ReactElement, ReactNode } from 'react';
import { translator, visitor } from '@/app/_session/visit';
import { DatasetLink, JobLink } from '@/components/lineage/links';
import { CommitDetails, RunTable } from '@/components/lineage/runs';
import { ActivityLink } from '@/components/register/badges';
import type { Option } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { dotted, Fact, Lines, Link, Section } from '@/components/ui/page';
import { idsOf } from '@/lib/base/collections';
import type { FindingDetail } from '@/lib/findings/detail';
import type { Finding } from '@/lib/findings/finding';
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
  children?: ReactNode;
}

const LISTED = 12;

async function Some({ lines }: { lines: ReactNode[] }): Promise<ReactElement> {
  const t = await translator();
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

export async function FindingPanel({
  finding,
  others,
  activities,
  people,
  hrefOf,
  children,
}: Props): Promise<ReactElement> {
  const { t, can } = await visitor();
  const { id, subject, explanation, runs, history, downstream, timeline, assignee, dueOn } = finding;

  const [latest] = runs;
  const incident = [finding, ...others];
  const activity = (activityId: string | null): ReactElement => (
    <ActivityLink key={activityId} activity={activities.get(activityId ?? '')} none={t('job.unassigned')} />
  );
  return (
    <article className="card min-w-0 space-y-5">
      <div className="space-y-2">
        <h2 className="text-base font-semibold">{finding.headline}</h2>
        <p className="flex flex-wrap items-center gap-2 text-quiet">
          <FindingBadges finding={finding} />
          {t('finding.times', {
            count: finding.occurrences,
            first: t.date(finding.firstSeen),
            last: t.date(finding.lastSeen),
          })}
        </p>
        {finding.details.length > 0 && <Some lines={finding.details} />}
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
        <Fact label={t('label.job')}>{subject.job && <JobLink job={subject.job} />}</Fact>
        <Fact label={t('finding.assignee')}>
          {dotted(assignee?.name, dueOn && `${t('finding.dueOn')} ${t.date(dueOn)}`)}
        </Fact>
        {others.length > 0 && (
          <Fact label={t('finding.together')}>
            <Some
              lines={others.map((one) => (
                <Link key={one.id} href={hrefOf(one.id)} scroll={false}>
                  {one.headline}
                </Link>
              ))}
            />
          </Fact>
        )}
        <Fact label={t('label.error')}>{latest?.error && <pre>{latest.error}</pre>}</Fact>
        <Fact label={t('label.commit')}>
          {latest?.provenance.commit && <CommitDetails provenance={latest.provenance} />}
        </Fact>
        {downstream.datasets.length > 0 && (
          <Fact label={t('finding.downstream')}>
            <Some lines={downstream.activityIds.map(activity)} />
            <Some
              lines={downstream.datasets.map((one) => <DatasetLink key={one.namespace + one.name} dataset={one} />)}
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
          <RunChart runs={history} />
        </Section>
      )}
      {children}
      {runs.length > 0 && (
        <Section title={t('label.occurrences')}>
          <RunTable runs={runs} />
        </Section>
      )}
    </article>
  );
}
