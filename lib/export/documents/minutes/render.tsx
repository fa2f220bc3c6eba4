import { PDF } from '@libpdf/core';
import { decisionInWords, type Finding } from '@/lib/findings/finding';
import { type Agenda, type AgendaItem, TOPICS } from '@/lib/findings/meetings/agenda';
import { KINDS } from '@/lib/findings/rule';
import { type Translator, translators } from '@/lib/language/translate';
import { addPart, bind } from '../../pdf/bind';
import { renderPages, Sheet, type TableProps, TextRow, Title, tableSheets } from '../../pdf/elements';
import { SignatureRows } from '../../pdf/signature-rows';
import { readSealed } from '../../signing/read-sealed';
import type { Rendered, Rendering } from '../kind';
import { buildMinutes } from './document';

const ROWS_PER_SHEET = 100;

const REASON_PER_ROW = /.{1,1200}(?=\s|$)|.{1,1200}/gsu;

/** Each finding by its own name. A meeting closed by an earlier release kept only the first of an incident. */
const namedIn = (items: AgendaItem[]): Finding[] =>
  items.flatMap((item) => (item.findings.length > 0 ? item.findings : [item]));

function tablesOf({ decided, topics, trend }: Agenda, t: Translator): TableProps[] {
  const about = ({ headline, kind, severity, recovered }: Finding): string[] => [
    headline,
    [t(`kind.${kind}`), t(`severity.${severity}`), recovered && t('finding.recovered')].filter(Boolean).join(' · '),
  ];
  const task = ({ assignee, dueOn }: Finding): string[] => [assignee?.name ?? '–', ...(dueOn ? [t.date(dueOn)] : [])];
  // A row cannot break across pages, so a long reason takes several.
  const decisionRows = (one: Finding): string[][][] => {
    const { decision } = one;
    if (!decision) return [];
    const parts = decisionInWords(decision, t).match(REASON_PER_ROW) ?? [];
    return parts.map((part, index) => [
      index === 0 ? about(one) : [''],
      index === parts.length - 1 ? [part.trim(), `${decision.by}, ${t.date(decision.at)}`] : [part.trim()],
    ]);
  };
  return [
    {
      title: t('meeting.decided'),
      columns: [
        [t('label.finding'), 1],
        [t('meeting.decision'), 1],
      ],
      rows: namedIn(decided).flatMap(decisionRows),
    },
    ...TOPICS.map(
      (topic): TableProps => ({
        title: t(`topic.${topic}`),
        columns: [
          [t('label.finding'), 6],
          [t('label.status'), 2],
          [t('finding.assignee'), 2],
        ],
        rows: namedIn(topics[topic]).map((one) => [about(one), [t(`findingStatus.${one.status}`)], task(one)]),
      }),
    ),
    {
      title: t('meeting.trend'),
      columns: [[t('meeting.month'), 1], ...KINDS.map((kind): [string, number] => [t(`kind.${kind}`), 1])],
      rows: trend.slice(-6).map((one) => [[t.month(one.month)], ...KINDS.map((kind) => [t.number(one[kind])])]),
    },
  ];
}

export async function render({ store, order }: Rendering): Promise<Rendered> {
  const { meetingId, id } = order;
  const sealed = await readSealed({ store, order }, async (db) => ({
    record: await buildMinutes(db, meetingId ?? '', id),
  }));
  const { record: minutes, seal, logSize } = sealed;
  const { organisation, attendees, notes, agenda, at, by } = minutes;
  const t = translators[minutes.language];
  const title = t('meeting.minutesOf', { date: t.date(at) });
  const tables = tablesOf(agenda, t);
  const head = (
    <>
      <Title>{title}</Title>
      <TextRow label={t('meeting.attendees')} lines={[attendees.join('\n')]} />
      <TextRow label={t('meeting.closed')} lines={[`${t.time(at)}, ${by}`]} />
      <TextRow label={t('meeting.previous')} lines={[agenda.since ? t.time(agenda.since) : t('form.none')]} />
      {notes ? <TextRow label={t('field.notes')} lines={notes.split(/\n+/)} /> : null}
      <SignatureRows seal={seal} t={t} />
    </>
  );
  const pdf = PDF.create();
  for (const content of tableSheets(tables, ROWS_PER_SHEET)) {
    const sheet = (
      <Sheet left={organisation} right={title}>
        {pdf.getPageCount() === 0 ? head : null}
        {content}
      </Sheet>
    );
    await addPart(pdf, await PDF.load(await renderPages(sheet)));
  }
  const contents = [{ title, note: '', group: '', page: 1 }];
  return { bytes: await bind(pdf, { title, foot: `Export ${minutes.exportId}`, contents }, seal, t), logSize };
}
