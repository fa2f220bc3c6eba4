import { isKnownCountry, readCountry } from '../record/countries';
import type { Entry, Section } from '../record/record';
import {
  basesIn,
  conditionIn,
  itemsIn,
  mechanismIn,
  saysMoreThanBasis,
  saysNone,
  specialCategoriesIn,
} from './cell-values';
import type { Target } from './columns';

export interface RowReading {
  sections: Partial<Record<Section, Entry[]>>;
  /** Cells that found no place in the record, to be kept as notes. */
  unplaced: Target[];
}

/** What one row says. An empty list is "none"; a section that the row is silent on is left out. */
export function readRow(cell: (target: Target) => string): RowReading {
  const { sections, unplaced }: RowReading = { sections: {}, unplaced: [] };
  const items = (target: Target, commas: boolean): string[] =>
    saysNone(cell(target)) ? [] : itemsIn(cell(target), commas);
  const say = (section: Section, target: Target, entries: Entry[]): void => {
    if (entries.length > 0 || saysNone(cell(target))) sections[section] = [...(sections[section] ?? []), ...entries];
  };

  const purposes = items('purposes', false);
  const bases = basesIn(cell('legalBasis'));
  const basisText = cell('legalBasis');
  // Which of several bases goes with which of several purposes is not for us to guess.
  const applicable = bases.length === 1 || purposes.length === 1 ? bases : [];
  const remarks = [applicable.length === 0 || saysMoreThanBasis(basisText) ? basisText : '', cell('basisDetail')];
  const basisDetail = remarks.filter(Boolean).join('\n') || null;
  say(
    'purposes',
    'purposes',
    purposes.flatMap((purpose) =>
      (applicable.length > 0 ? applicable : [null]).map((legalBasis) => ({ purpose, legalBasis, basisDetail })),
    ),
  );
  if (purposes.length === 0) unplaced.push('legalBasis', 'basisDetail');

  const subjects = items('subjects', true);
  const data = items('data', true);
  say(
    'subjects',
    'subjects',
    subjects.map((subject) => ({ subject })),
  );
  say(
    'data',
    'data',
    data.map((category) => ({ category, subjects: subjects.length === 1 ? subjects : [] })),
  );

  const condition = conditionIn(cell('condition')) ?? conditionIn(basisText) ?? null;
  const named = specialCategoriesIn(cell('specialCategories'));
  const special = named.length > 0 || !condition ? named : specialCategoriesIn(cell('data'));
  say(
    'specialCategories',
    'specialCategories',
    special.map((one) => ({ special: one, condition })),
  );
  if (
    !saysNone(cell('specialCategories')) &&
    items('specialCategories', true).some((item) => specialCategoriesIn(item).length === 0)
  )
    unplaced.push('specialCategories');
  if (special.length === 0 || !conditionIn(cell('condition'))) unplaced.push('condition');

  const recipients = items('recipients', true);
  say(
    'recipients',
    'recipients',
    recipients.map((recipient) => ({ recipient })),
  );
  if (items('processors', true).length > 0)
    say(
      'recipients',
      'processors',
      items('processors', true).map((recipient) => ({ recipient })),
    );

  const transfers = items('transfers', true).flatMap((item) => {
    const [, place = item, remark] = /^(.*?)\s*\((.*)\)$/s.exec(item) ?? [];
    const detail = [remark, cell('mechanism')].filter(Boolean).join('; ');
    return isKnownCountry(readCountry(place))
      ? { country: place, mechanism: mechanismIn(detail), detail: detail || null }
      : [];
  });
  say('transfers', 'transfers', transfers);
  if (transfers.length < items('transfers', true).length) unplaced.push('transfers');
  if (transfers.length === 0) unplaced.push('mechanism');

  // "No retention period" is an open question rather than an answer.
  if (saysNone(cell('retention'))) unplaced.push('retention');
  else
    say(
      'retention',
      'retention',
      items('retention', false).map((period) => ({ period, category: data.length === 1 ? (data[0] ?? null) : null })),
    );
  say(
    'measures',
    'measures',
    items('measures', true).map((measure) => ({ measure })),
  );
  say(
    'systems',
    'systems',
    items('systems', true).map((system) => ({ system })),
  );
  say(
    'jointControllers',
    'jointControllers',
    items('jointControllers', false).map((name) => ({ name })),
  );
  return { sections, unplaced };
}
