import { View } from '@react-pdf/renderer';
import type { ReactElement } from 'react';
import type { Translator } from '@/lib/language/translate';
import type { Edition } from '@/lib/register/activities/edition';
import { standingOf } from '@/lib/register/activities/standing';
import type { FieldChange } from '@/lib/register/record/changes';
import { formOf, type Line, lineText, type Row } from '@/lib/register/record/form';
import type { Origin } from '@/lib/register/record/origin';
import { originInWords } from '@/lib/register/record/wording';
import { COLOURS, FormRow, type Item, Sheet, TextRow, Title, Words } from '../../pdf/elements';

export interface ActivityPart {
  organisation: string;
  edition: Edition;
  /** The full edition says where each value came from, and has the rows beyond Art. 30. */
  origins: boolean;
  outdated: FieldChange[];
  gaps: string[];
  differences: string[];
  files: string[];
}

function citation(origin: Origin, field: string, t: Translator): string {
  const [event] = 'events' in origin ? origin.events : [];
  return event
    ? `${originInWords(origin, t, field)}, ${t('label.event')} ${event.slice(0, 12)}`
    : originInWords(origin, t, field);
}

/** Where all of a row's lines have one origin, it is said once. */
function itemsOf({ field, lines }: Row, origins: boolean, t: Translator): Item[] {
  if (lines.length === 0) return [{ length: 0, content: <Words colour={COLOURS.warn}>{t('form.unanswered')}</Words> }];
  const cited = (line: Line | undefined): string => (origins && line?.origin ? citation(line.origin, field, t) : '');
  const shared = lines.every((line) => cited(line) === cited(lines[0]));
  return lines.map((line, index) => ({
    length: lineText(line).length,
    content: (
      <>
        <Words>{line.title}</Words>
        {line.details.length > 0 ? (
          <Words size={8} colour={COLOURS.quiet}>
            {line.details.join('\n')}
          </Words>
        ) : null}
        {cited(line) && (!shared || index === lines.length - 1) ? (
          <Words size={6.5} colour={COLOURS.accent}>
            {cited(line)}
          </Words>
        ) : null}
      </>
    ),
  }));
}

/** Beneath what was approved, so that nobody takes the earlier details for today's. */
function changesTo({ field }: Row, outdated: FieldChange[], t: Translator): Item[] {
  const lines = outdated.filter((one) => one.field === field).flatMap(({ added }) => added);
  return lines.map((line) => ({
    length: line.length,
    content: (
      <Words size={8} colour={COLOURS.warn}>
        {t('pdf.changedSince', { line })}
      </Words>
    ),
  }));
}

export function ActivityPages(props: ActivityPart & { t: Translator }): ReactElement {
  const { organisation, edition, origins, outdated, gaps, differences, files, t } = props;
  const { head, body } = formOf(edition, t);
  const { record, status, changedAt } = edition;
  const advice = edition.approval?.advice;
  const flag =
    status === 'approved' ? undefined : t(status === 'retired' ? 'status.retired' : 'status.draft').toUpperCase();
  const noteOf = ({ field, article }: Row): string =>
    field === 'purposes' ? `${article}. ${t('form.basisBeyond')}` : (article ?? t('form.beyond'));
  return (
    <Sheet left={organisation} right={record.name} flag={flag}>
      <Title>{record.name}</Title>
      <View style={{ backgroundColor: flag ? '#fdf3e4' : COLOURS.wash, padding: 6, marginBottom: 8 }}>
        <Words bold size={8.5} colour={flag ? COLOURS.warn : COLOURS.ink}>
          {standingOf(edition, t)}
        </Words>
      </View>
      {advice ? (
        <TextRow
          label={t('advice.title')}
          lines={[...advice.text.split(/\n+/), `${advice.by}, ${t.date(advice.at)}`]}
        />
      ) : null}
      {head
        .filter(({ field, lines }) => lines.length > 0 && field !== 'name' && field !== 'role')
        .map((row) => (
          <FormRow key={row.field} label={row.label} items={itemsOf(row, false, t)} />
        ))}
      {changedAt ? <TextRow label={t('form.changedAt')} lines={[t.date(changedAt)]} /> : null}
      {body
        .filter((row) => origins || row.article || row.lines.length > 0)
        .map((row) => (
          <FormRow
            key={row.field}
            label={row.label}
            note={noteOf(row)}
            items={[...itemsOf(row, origins, t), ...changesTo(row, outdated, t)]}
          />
        ))}
      {files.length > 0 ? <TextRow label={t('attachments.title')} lines={files} /> : null}
      {gaps.length > 0 ? <TextRow label={t('activity.gaps')} lines={gaps} /> : null}
      {differences.length > 0 ? <TextRow label={t('activity.differences')} lines={differences} /> : null}
    </Sheet>
  );
}
