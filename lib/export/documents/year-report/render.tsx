import { View } from '@react-pdf/renderer';
import type { ReactElement } from 'react';
import type { Months } from '@/lib/explore/months';
import { type Translator, translators } from '@/lib/language/translate';
import { COLOURS, tableSheets, Words } from '../../pdf/elements';
import { type Chapter, renderReport } from '../../pdf/report';
import { readSealed } from '../../signing/read-sealed';
import { signJson } from '../../signing/sign-data';
import type { Rendered, Rendering } from '../kind';
import { buildYear, type YearDocument } from './document';

const BAR_HEIGHT = 34;
const NAMED = 40;

/** A chart for each series, on its own scale, with the figure above each bar. */
function Charts({ months, series, t }: Months & { t: Translator }): ReactElement {
  const name = new Intl.DateTimeFormat(t.language, { month: 'short', timeZone: 'UTC' });
  return (
    <>
      {series.map(({ label, counts }) => (
        <View key={label} wrap={false} style={{ marginBottom: 10 }}>
          <Words bold size={8.5}>
            {label}
          </Words>
          <View style={{ flexDirection: 'row', alignItems: 'flex-end', gap: 6 }}>
            {months.map((month, at) => (
              <View key={month} style={{ flex: 1, alignItems: 'center' }}>
                <Words size={7}>{t.number(counts[at] ?? 0)}</Words>
                <View
                  style={{
                    width: '100%',
                    height: 0.5 + (BAR_HEIGHT * (counts[at] ?? 0)) / Math.max(1, ...counts),
                    backgroundColor: COLOURS.accent,
                  }}
                />
                <Words size={7} colour={COLOURS.quiet}>
                  {name.format(new Date(month))}
                </Words>
              </View>
            ))}
          </View>
        </View>
      ))}
    </>
  );
}

function chaptersOf(
  {
    asOf,
    year,
    activities,
    findings,
    assessments,
    processors,
    cases,
    notifiedBreaches,
    deletion,
    trend,
    ...open
  }: YearDocument,
  t: Translator,
): Chapter[] {
  const named = (label: string, names: string[]): { label: string; lines: string[] } => {
    const listed = [...names.slice(0, NAMED), ...(names.length > NAMED ? ['…'] : [])].join('; ');
    return { label, lines: [names.length > 0 ? `${t.number(names.length)}: ${listed}` : t('form.none')] };
  };
  const figure = (value: number | null): string[] => [value === null ? '–' : t.number(value)];
  const columns = (['arose', 'ended', 'open', 'medianDays', 'longestDays'] as const).map((column) => ({
    column,
    label: t(`year.${column}`),
  }));
  const table = {
    columns: [[t('year.kind'), 1.2], ...columns.map(({ label }) => [label, 1])] as [string, number][],
    rows: findings.map((one) => [[t(`kind.${one.kind}`)], ...columns.map(({ column }) => figure(one[column]))]),
  };
  return [
    {
      paragraphs: [
        t('year.intro', { from: t.date(`${year}-01-01`), to: t.date(asOf) }),
        t('year.summary', { total: activities.total, approved: activities.approved, complete: activities.complete }),
      ],
    },
    {
      heading: t('sheet.activities'),
      rows: (['added', 'changed', 'reviewed', 'retired', 'overdue'] as const).map((part) =>
        named(t(`year.activities.${part}`), activities[part]),
      ),
    },
    { heading: t('sheet.findings'), paragraphs: [t('year.findingsIntro')], content: tableSheets([table], 10)[0] },
    ...(['gravestOpen', 'longestOpen'] as const)
      .filter((part) => open[part].length > 0)
      .map((part) => ({
        heading: t(`year.${part}`),
        rows: open[part].map(({ headline, severity, days }) => ({
          label: `${t(`severity.${severity}`)}, ${t('period.D', { count: days })}`,
          lines: [headline],
        })),
      })),
    {
      heading: t('year.assessments'),
      rows: (['concluded', 'negative', 'due', 'unscreened'] as const).map((part) =>
        named(t(`year.assessments.${part}`), assessments[part]),
      ),
    },
    {
      heading: t('year.processors'),
      rows: (['all', 'added', 'uncontracted', 'ending', 'abroad'] as const).map((part) =>
        named(t(`year.processors.${part}`), processors[part]),
      ),
    },
    {
      heading: t('year.cases'),
      rows: [
        ...cases.map(({ kind, ...figures }) => ({
          label: t(`case.kind.${kind}`),
          lines: [
            t('year.caseFigures', figures),
            ...(kind === 'breach' ? [t('year.notified', { count: notifiedBreaches })] : []),
          ],
        })),
        { label: t('deletion.title'), lines: [t('year.deletionFigures', deletion)] },
      ],
    },
    { heading: t('year.trend'), content: <Charts {...trend} t={t} /> },
  ];
}

export async function render({ store, order }: Rendering): Promise<Rendered> {
  const { record, seal, logSize } = await readSealed({ store, order }, async (db) => ({
    record: await buildYear(db, order),
  }));
  if (order.format === 'json') return { bytes: await signJson(record, seal), logSize };
  const t = translators[order.language];
  const title = t('year.title', { year: String(record.year) });
  return { bytes: await renderReport({ ...record, title, chapters: chaptersOf(record, t) }, seal, t), logSize };
}
