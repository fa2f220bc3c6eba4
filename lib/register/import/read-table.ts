import { groupBy, sortedSet, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import type { Translator } from '@/lib/language/translate';
import { likeness } from '@/lib/openlineage/near-miss';
import { catalogueValuesSchema } from '../catalogues/entry';
import { type Entry, entryKey, SECTION_NAMES, type Section } from '../record/record';
import { addActivity, type Bundle, emptyBundle } from './bundle';
import { dateIn } from './cell-date';
import { itemsIn, saysNone, saysNothing } from './cell-values';
import type { Target } from './columns';
import { readRow } from './row-entries';
import type { Table } from './table';

interface Row {
  place: string;
  cells: string[];
  cell(target: Target): string;
}

function joined(section: Section, entries: Entry[]): Entry[] {
  if (section !== 'data') return uniqueBy(entries, (entry) => JSON.stringify(entry));
  return Array.from(groupBy(entries, (entry) => entryKey(section, entry)).values(), (same) => ({
    ...same[0],
    subjects: sortedSet(same.flatMap((one) => one.subjects ?? [])),
  }));
}

function recordOf(
  name: string,
  rows: Row[],
  { headings }: Table,
  mapping: Target[],
  unread: Bundle['unread'],
): Record<string, unknown> {
  const readings = rows.map((row) => readRow(row.cell));
  const all = (target: Target): string[] => [...new Set(rows.map((row) => row.cell(target)).filter(Boolean))];
  const record: Record<string, unknown> = {
    name,
    reference: all('reference')[0],
    department: all('department').join(', ') || undefined,
    description: all('description').join('\n') || undefined,
  };
  const unreadable: Target[] = [];
  for (const target of ['introducedOn', 'reviewOn'] as const) {
    record[target] = dateIn(all(target)[0] ?? '') ?? undefined;
    if (!record[target] || all(target).length > 1) unreadable.push(target);
  }
  for (const section of SECTION_NAMES) {
    const said = readings.flatMap(({ sections }) => (sections[section] ? [sections[section]] : []));
    if (said.length > 0) record[section] = joined(section, said.flat());
  }
  const notes = rows.flatMap(({ place, cells }, index) =>
    mapping.flatMap((target, column) => {
      const kept = target === 'notes' || unreadable.includes(target) || readings[index]?.unplaced.includes(target);
      if (!kept || saysNothing(cells[column] ?? '')) return [];
      const text = `${headings[column]}: ${cells[column]}`;
      if (target !== 'notes') unread.push({ place, text: text.slice(0, 200) });
      return text;
    }),
  );
  return { ...record, notes: [...new Set(notes)].join('\n') || undefined };
}

/** Rows with the same number and name are one activity. With no name column, the department and the purpose name it. */
export function readTable(table: Table, mapping: Target[], t: Translator): Bundle {
  const naming: Target = mapping.includes('name') ? 'name' : 'purposes';
  if (!mapping.includes(naming)) throw new HttpError(400, 'refusal.import-no-name');
  const bundle = emptyBundle();
  const activities = new Map<string, { name: string; rows: Row[] }>();
  let above: { name: string; department: string; rows: Row[] } | undefined;
  for (const { place, cells } of table.rows) {
    const own = (target: Target): string =>
      cells.filter((text, column) => mapping[column] === target && !saysNothing(text)).join('\n');
    const name = own(naming).replace(/\s+/g, ' ');
    // A merged cell holds its text in the first row only.
    const department = own('department') || (naming === 'purposes' && above?.department) || '';
    const row = { place, cells, cell: (target: Target) => (target === 'department' ? department : own(target)) };
    const lone = cells.filter(Boolean).length === 1 && mapping.length > 3;
    if (lone && naming !== mapping[cells.findIndex(Boolean)] && cells[0])
      bundle.skipped.push({ place, cause: t('import.skipped.stray', { text: cells[0].slice(0, 80) }) });
    else if (name) {
      const key = digest(own('reference'), likeness(name) || name, likeness(department));
      const activity = activities.get(key) ?? { name, rows: [] };
      activities.set(key, activity);
      activity.rows.push(row);
      above = { ...activity, department };
    } else if (above && (!own('reference') || own('reference') === above.rows[0]?.cell('reference')))
      above.rows.push(row);
    else bundle.skipped.push({ place, cause: t('import.skipped.unnamed') });
  }
  for (const { name, rows } of activities.values()) {
    const owner = rows.map((row) => row.cell('owner')).find(Boolean) ?? null;
    addActivity(bundle, {
      id: null,
      place: rows[0]?.place ?? '',
      owner,
      record: recordOf(name, rows, table, mapping, bundle.unread),
    });
  }
  const processors = [...activities.values()]
    .flatMap(({ rows }) => rows.map((row) => row.cell('processors')))
    .filter((cell) => !saysNone(cell));
  bundle.catalogue = sortedSet(processors.flatMap((cell) => itemsIn(cell, true))).flatMap((name) => {
    const values = catalogueValuesSchema.safeParse({ name, recipientType: 'processor' }).data;
    return values
      ? ({ ...values, kind: 'recipient', id: digest('processor', likeness(name)) } as Bundle['catalogue'][number])
      : [];
  });
  return bundle;
}
