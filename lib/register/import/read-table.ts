import { groupBy } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { termKey } from '../catalogues/term-key';
import { addActivity, type Bundle, emptyBundle } from './bundle';
import { orderIn } from './cells/date';
import type { Target } from './layouts/headings';
import { oneLine, type Table } from './layouts/table';
import { activityOf, fieldOf } from './rows/activity';
import { roleIn } from './rows/parties';
import { Row } from './rows/row';

const LONGEST_NAME = 200;

interface Group {
  name: string;
  department: string;
  reference: string;
  part?: string;
  example?: boolean;
  rows: Row[];
}

const keyOf = (text: string): string => termKey('system', text);

/** Rows with the same number, name and department are one activity. A row with no name goes on from the one above. */
function groupsOf(table: Table, mapping: Target[], bundle: Bundle, t: Translator): Group[] {
  const dateOrder = table.dateOrder ?? orderIn(table.rows.flatMap(({ cells }) => cells));
  const hasNames = mapping.includes('name');
  const groups = new Map<string, Group>();
  let above: Group | undefined;
  for (const { place, cells, part, example } of table.rows) {
    const filled = cells.flatMap((text, at) =>
      text ? { heading: table.headings[at] ?? '', target: mapping[at] ?? 'notes', text } : [],
    );
    const row = new Row(place, filled, dateOrder);
    if (above?.part !== part) above = undefined;
    const reference = row.text('reference');
    const goesOn = above && (!reference || reference === above.reference);
    const purpose = oneLine(row.text('purposes').replaceAll('\n', '; ')).slice(0, LONGEST_NAME);
    const name = oneLine(row.text('name')) || (hasNames && goesOn ? '' : purpose);
    if (name) {
      // Saved as CSV, a merged cell holds its text in the first row only.
      const inherits = above && (!hasNames || (goesOn && above.name === name));
      const department = row.text('department') || (inherits && above?.department) || '';
      if (department && !row.text('department'))
        filled.push({
          heading: table.headings[mapping.indexOf('department')] ?? '',
          target: 'department',
          text: department,
        });
      const number = reference || (above?.name === name ? above.reference : '');
      const key = JSON.stringify([
        part,
        number,
        keyOf(name),
        keyOf(department),
        roleIn(row.text('role')) === 'processor',
        row.text('entity'),
      ]);
      above = groups.get(key) ?? { name, department, reference, part, example, rows: [] };
      groups.set(key, above);
      above.rows.push(row);
    } else if (above && goesOn) above.rows.push(row);
    else {
      bundle.remarks.push(filled.map(({ text }) => text).join(' | '));
      if (filled.some(({ target }) => target !== 'reference'))
        bundle.skipped.push({ place, cause: t('import.skipped.unnamed') });
    }
  }
  return [...groups.values()];
}

export function readTable(table: Table, mapping: Target[], t: Translator): Bundle {
  const bundle = emptyBundle();
  bundle.headings = table.headings;
  bundle.remarks = table.margins.map((cells) => cells.filter(Boolean).join(' | ')).filter(Boolean);
  const groups = groupsOf(table, mapping, bundle, t);
  const identityOf = ({ name, department }: Group): string => `${keyOf(name)} ${keyOf(department)}`;
  const namesakes = groupBy(groups, identityOf);
  const fields = [...new Set([...mapping.map(fieldOf), 'notes' as const])];
  for (const group of groups) {
    const { name, rows, example } = group;
    const activity = activityOf(name, rows, bundle.unread, t);
    const doubt = (text: string): number => activity.doubts.unshift({ field: 'name', text });
    const first = namesakes.get(identityOf(group))?.[0];
    if (first !== group) doubt(t('doubt.namesake', { place: first?.rows[0]?.place ?? '' }));
    if (activity.cells.length === 1 && mapping.length > 2) doubt(t('doubt.onlyName'));
    if (example) doubt(t('doubt.example'));
    const said = new Set(activity.cells.map(({ field }) => field));
    addActivity(bundle, { ...activity, blank: fields.filter((field) => !said.has(field)) });
  }
  return bundle;
}
