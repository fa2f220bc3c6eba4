import { message } from '@/lib/language/translate';
import { unaccented } from '../../catalogues/term-key';
import { saysLacking, saysNone, saysYes } from '../cells/answers';
import { dateIn } from '../cells/date';
import type { Target } from '../layouts/headings';
import { oneLine } from '../layouts/table';
import { roleIn } from './parties';
import type { Cell, Row } from './row';

const DONE =
  /\b(completed?|done|concluded|carried out|performed|approved|abgeschlossen|durchgefue?hrt|erledigt|liegt vor|vorhanden|realisee?|terminee?)\b/;
const ONLY_SCREENING = /vorprue?fung|schwellwert|screening|threshold|\b(bis|by|due|until|fae?llig|termin)\b/;

/** An assessment counts once a cell says that it was made. */
function assessmentIn(row: Row): string | undefined {
  const cells = row.cells('assessment');
  const words = (text: string): string => text.replace(/https?:\S+/g, '');
  const isDone = ({ heading, text }: Cell): boolean => {
    const [asked, said] = [unaccented(heading), unaccented(words(text))];
    const isDate =
      dateIn(text.replace(/^((ja|yes|oui)\W+)?(vom |am )?/i, '').replace(/\)$/, ''), row.dateOrder) !== null;
    return (
      !ONLY_SCREENING.test(`${asked} ${said}`) && (DONE.test(said) || isDate || (saysYes(text) && DONE.test(asked)))
    );
  };
  const isOpen = cells.some(({ text }) => saysLacking(words(text)) || saysNone(text));
  const done = !isOpen && cells.some(isDone);
  row.settle(done ? 'carried' : 'noted', cells);
  if (!done && !isOpen && cells.length > 0) row.doubt('assessment', message('doubt.assessment'));
  return done
    ? cells.map(({ heading, text }) => (saysYes(text) ? `${heading}: ${text}` : oneLine(text))).join('; ')
    : undefined;
}

/** The fields that hold one value. Where an activity's rows differ, the first one's counts. */
export function detailsOf(rows: Row[]): Record<string, string | undefined> {
  const all = (target: Target): string[] => {
    for (const row of rows) row.settle('carried', row.cells(target));
    return [...new Set(rows.map((row) => row.text(target)).filter(Boolean))];
  };
  const first = (
    target: Target,
    read: (text: string, row: Row) => string | null | undefined = oneLine,
  ): string | undefined => {
    let value: string | undefined;
    for (const row of rows)
      for (const cell of row.cells(target)) {
        const own = read(cell.text, row) ?? undefined;
        value ??= own;
        if (own !== undefined && own === value) row.settle('carried', [cell]);
      }
    return value;
  };
  const date = (text: string, row: Row): string | null => dateIn(text, row.dateOrder);
  let role = first('role', roleIn);
  for (const row of rows)
    row.settle(
      'noted',
      row.cells('role').filter(({ text }) => roleIn(text) && /\s|^(?=.{20})/.test(text)),
    );
  const withClient = rows.find((row) => row.sections.clients);
  if (!role && withClient) {
    role = 'processor';
    withClient.doubt('role', message('doubt.roleByClient'));
  }
  all('name');
  return {
    role,
    reference: first('reference'),
    department:
      all('department')
        .map((text) => text.replaceAll('\n', ', '))
        .join(', ') || undefined,
    description: all('description').join('\n') || undefined,
    source: all('source').join('\n') || undefined,
    automatedDecisions: all('automatedDecisions').join('\n') || undefined,
    introducedOn: first('introducedOn', date),
    reviewOn: first('reviewOn', date),
    assessment: [...new Set(rows.flatMap((row) => assessmentIn(row) ?? []))].join('; ') || undefined,
    owner: first('owner'),
    entity: first('entity'),
  };
}
