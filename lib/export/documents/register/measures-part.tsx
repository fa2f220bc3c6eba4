import type { ReactElement } from 'react';
import { groupBy } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { catalogueOf } from '@/lib/register/catalogues/catalogue';
import { wordingFor } from '@/lib/register/record/wording';
import { chunked, Sheet, TextRow, Title, Words } from '../../pdf/elements';
import type { RegisterDocument } from './document';

const MEASURES_PER_SHEET = 60;

export interface MeasuresPart {
  organisation: string;
  measures: { label: string; lines: string[] }[];
}

/** Each measure once, with the activities whose approved version names it. A draft counts only where none is approved. */
export function measuresOf({ activities }: RegisterDocument, t: Translator): MeasuresPart['measures'] {
  const editions = activities
    .flatMap(({ editions }) => editions.slice(0, 1))
    .filter(({ status }) => status !== 'retired');
  const uses = editions.flatMap(({ id, record, terms, approval }) => {
    const wording = wordingFor(t, catalogueOf(terms));
    const name = approval ? record.name : `${record.name} (${t('status.draft')})`;
    return (record.measures ?? []).map(({ measure }) => ({
      id,
      name,
      approval,
      ...wording.entry('measures', { measure }),
    }));
  });
  return Array.from(
    groupBy(uses, ({ title }) => title),
    ([label, own]) => {
      const isAll =
        new Set(own.map(({ id }) => id)).size === editions.length &&
        editions.length > 1 &&
        own.every(({ approval }) => approval);
      const names = isAll ? t('pdf.allActivities') : [...new Set(own.map(({ name }) => name))].join('; ');
      return { label, lines: [...new Set(own.flatMap(({ details }) => details)), names] };
    },
  ).sort((a, b) => a.label.localeCompare(b.label, t.language));
}

export function MeasuresPages({ organisation, measures, t }: MeasuresPart & { t: Translator }): ReactElement {
  return (
    <>
      {chunked(measures, MEASURES_PER_SHEET).map((own, sheet) => (
        <Sheet key={String(sheet)} left={organisation} right={t('pdf.measuresAnnex')}>
          {sheet === 0 ? <Title>{t('pdf.measuresAnnex')}</Title> : null}
          {sheet === 0 ? <Words style={{ marginBottom: 10 }}>{t('pdf.measuresIntro')}</Words> : null}
          {own.map(({ label, lines }) =>
            // A measure may be a whole paragraph, which the narrow column cannot hold.
            label.length > 150 ? (
              <TextRow key={label} label={t('field.measure')} lines={[label, ...lines]} />
            ) : (
              <TextRow key={label} label={label} lines={lines} />
            ),
          )}
        </Sheet>
      ))}
    </>
  );
}
