import type { ReactElement, ReactNode } from 'react';
import { offsetIn, type PageInput, visit } from '@/app/_session/visit';
import { ExportFile, FreshWhileRendering } from '@/components/export/export-file';
import { FindingBadges } from '@/components/findings/badges';
import { DecisionButtons } from '@/components/findings/decision-buttons';
import { FindingLink } from '@/components/findings/finding-links';
import { Trend } from '@/components/findings/trend';
import { AreaHeader } from '@/components/shell/area-header';
import { FormDialog } from '@/components/ui/form-dialog';
import { languageField, peopleOptions } from '@/components/ui/options';
import { dotted, Empty, Link, Section, withQuery } from '@/components/ui/page';
import { Pager, TableSection } from '@/components/ui/table';
import { listUsers } from '@/lib/auth/users';
import { pageOf } from '@/lib/base/page';
import { listExports } from '@/lib/export/exports';
import { shownOf } from '@/lib/findings/decisions/seen';
import { decisionInWords } from '@/lib/findings/finding';
import { type AgendaItem, TOPICS } from '@/lib/findings/meetings/agenda';
import { listMeetings, loadAgenda, seenOn } from '@/lib/findings/meetings/meetings';
import { KINDS } from '@/lib/findings/rule';

/** A longer group is shown only when it is asked for, a page at a time. */
const SHORT = 25;

export default async function MeetingPage(input: PageInput): Promise<ReactElement> {
  const { read, principal, t, can, filters } = await visit('meetings:read', input);
  const agenda = await read(loadAgenda, t);
  const { since, topics, trend } = agenda;
  const meetings = await read(listMeetings);
  const files = (await read(listExports)).filter((one) => one.meetingId);
  const people = can('findings:decide') ? peopleOptions(await read(listUsers)) : null;
  const filled = TOPICS.filter((topic) => topics[topic].length > 0);

  const minutesOf = (id: string): ReactNode => {
    const file = files.find((one) => one.meetingId === id);
    return file && <ExportFile file={file} />;
  };
  const line = (item: AgendaItem): ReactElement => (
    <li key={item.id} className="flex flex-wrap items-start gap-x-6 gap-y-1 border-t border-rule py-2">
      <div className="min-w-0 grow basis-80 space-y-1">
        <FindingLink finding={item} />
        <div className="note flex flex-wrap items-center gap-2">
          <FindingBadges finding={item} />
          {dotted(
            item.assignee?.name,
            item.dueOn && t.date(item.dueOn),
            item.decision && decisionInWords(item.decision, t),
          )}
        </div>
      </div>
      {people && (
        <div className="flex flex-wrap gap-x-3">
          <DecisionButtons about={item.headline} findings={item.findings.map(shownOf)} people={people} />
        </div>
      )}
    </li>
  );
  const group = (topic: keyof typeof topics, kind: AgendaItem['kind']): ReactNode => {
    const items = topics[topic].filter((one) => one.kind === kind);
    if (items.length === 0) return null;
    const [name, title] = [`${topic}.${kind}`, `${t(`kind.${kind}`)} (${t.number(items.length)})`];
    const isAsked = filters.group === name;
    if (items.length > SHORT && !isAsked)
      return (
        <p key={kind}>
          <Link href={withQuery('/findings/meeting', { group: name })} scroll={false}>
            {title}
          </Link>
        </p>
      );
    const page = pageOf(items, { limit: 100, cursor: isAsked ? offsetIn(filters.cursor) : undefined });
    return (
      <details key={kind} open>
        <summary className="pb-1 text-quiet">{title}</summary>
        <ul>{page.items.map(line)}</ul>
        <Pager page={page} />
      </details>
    );
  };
  return (
    <>
      <AreaHeader path="/findings/meeting" lead={since ? t('meeting.since', { date: t.date(since) }) : undefined}>
        {people && (
          <FormDialog
            label={t('meeting.close')}
            submit={t('meeting.close')}
            intro={t('meeting.closeIntro')}
            look="button-primary"
            route="POST /meetings"
            fixed={{ since, seen: seenOn(agenda) }}
            values={{ language: t.language, attendees: meetings[0]?.attendees ?? [principal.name] }}
            fields={[
              {
                name: 'attendees',
                label: t('meeting.attendees'),
                kind: 'lines',
                required: true,
                hint: t('meeting.attendeesHint'),
              },
              { name: 'notes', label: t('field.notes'), kind: 'paragraph' },
              languageField(t),
            ]}
          />
        )}
      </AreaHeader>
      <FreshWhileRendering files={files} />
      {filled.length === 0 && <Empty>{t('meeting.nothing')}</Empty>}
      {filled.map((topic) => (
        <Section key={topic} title={t(`topic.${topic}`)}>
          {KINDS.map((kind) => group(topic, kind))}
        </Section>
      ))}
      <Section title={t('meeting.trend')}>
        <Trend
          months={trend.map(({ month }) => month)}
          series={KINDS.map((kind) => ({ label: t(`kind.${kind}`), counts: trend.map((one) => one[kind]) }))}
        />
      </Section>
      <TableSection
        title={t('meeting.past')}
        rows={meetings}
        columns={[
          [t('meeting.closed'), ({ at, by }) => `${t.time(at)}, ${by}`],
          [t('meeting.attendees'), ({ attendees }) => attendees.join(', ')],
          [t('meeting.minutes'), ({ id }) => minutesOf(id)],
        ]}
      />
    </>
  );
}
