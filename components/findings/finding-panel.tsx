import type { ReactElement, ReactNode } from 'react';
import { visitor } from '@/app/_session/visit';
import { DatasetLink, JobLink } from '@/components/lineage/links';
import { CommitDetails, RunTable } from '@/components/lineage/runs';
import { ActivityLink } from '@/components/register/badges';
import type { Option } from '@/components/ui/field';
import { FirstLines } from '@/components/ui/first-lines';
import { FormDialog } from '@/components/ui/form-dialog';
import { reasonField } from '@/components/ui/options';
import { dotted, Fact, Lines, Link, Section } from '@/components/ui/page';
import { withNote } from '@/components/ui/table';
import { shownOf, standsLike } from '@/lib/findings/decisions/seen';
import type { FindingDetail } from '@/lib/findings/detail';
import type { Finding } from '@/lib/findings/finding';
import { fullName } from '@/lib/openlineage/naming';
import type { ActivityName } from '@/lib/register/activities/names';
import { FindingBadges } from './badges';
import { CommentButton, DecisionButtons } from './decision-buttons';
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

export async function FindingPanel(props: Props): Promise<ReactElement> {
  const { finding, others, activities, people, hrefOf, children } = props;
  const { t, can } = await visitor();
  const { id, subject, explanation, runs, history, downstream, timeline, assignee, dueOn } = finding;
  const [latest] = runs;
  const together = [finding, ...others.filter((one) => standsLike(one, finding))];
  const activity = (activityId: string | null): ReactElement => (
    <ActivityLink key={activityId} activity={activities.get(activityId ?? '')} none={t('job.unassigned')} />
  );
  const linkTo = (one: Finding): ReactElement => (
    <div key={one.id}>
      <Link href={hrefOf(one.id)} scroll={false}>
        {one.headline}
      </Link>
      {!standsLike(one, finding) && (
        <div className="note">{dotted(t(`findingStatus.${one.status}`), t('finding.decidedApart'))}</div>
      )}
    </div>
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
        {finding.details.length > 0 && <FirstLines lines={finding.details} />}
      </div>
      <div className="flex flex-wrap gap-2">
        {people && finding.status !== 'closed' && (
          <DecisionButtons
            findings={together.map(shownOf)}
            reopenable={finding.decision?.status === finding.status && finding.status !== 'open'}
            people={people}
            next={hrefOf(id)}
          />
        )}
        {can('findings:comment') && <CommentButton ids={[id]} />}
        {subject.activityId && subject.sourceActivityId && can('register:manage') && (
          <FormDialog
            label={t('finding.compatibility')}
            look="button-primary"
            next={hrefOf(id)}
            route="POST /activities/{id}/compatibility"
            id={subject.activityId}
            fixed={{ sourceActivityId: subject.sourceActivityId }}
            fields={[{ ...reasonField(t), name: 'note' }]}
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
        <Fact label={t('finding.together')}>{others.length > 0 && <FirstLines lines={others.map(linkTo)} />}</Fact>
        <Fact label={t('label.error')}>{latest?.error && <pre>{latest.error}</pre>}</Fact>
        <Fact label={t('label.commit')}>
          {latest?.provenance.commit && <CommitDetails provenance={latest.provenance} />}
        </Fact>
        {downstream.datasets.length > 0 && (
          <Fact label={t('finding.downstream')}>
            <FirstLines lines={downstream.activityIds.map(activity)} />
            <FirstLines lines={downstream.datasets.map((one) => <DatasetLink key={fullName(one)} dataset={one} />)} />
          </Fact>
        )}
      </dl>
      {timeline.length > 0 && (
        <Section title={t('activity.history')}>
          <Lines
            lines={timeline.map(({ text, by, at }) => (
              <div key={at + text} className="whitespace-pre-line pb-1.5">
                {withNote(text, `${by}, ${t.time(at)}`)}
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
