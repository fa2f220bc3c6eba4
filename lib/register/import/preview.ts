import { z } from 'zod';
import { groupBy, indexBy, pluck, sameJson } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { type FormContent, formOf, lineText, type Row } from '../record/form';
import { formValues } from '../record/form-values';
import { DETAIL_NAMES, DETAILS, entriesOf, fieldsOf, SECTION_NAMES } from '../record/record';
import type { Wording } from '../record/wording';
import type { Doubt, ImportedActivity } from './bundle';

const values = z.record(z.string(), z.union([z.string(), z.array(z.string()), z.null()]));

export const previewFieldSchema = z.object({
  field: z.string(),
  label: z.string(),
  cells: z.array(z.object({ heading: z.string(), text: z.string() })),
  saved: z.array(z.string()).describe('What the record will say'),
  was: z.array(z.string()).nullable().describe('What it says now, where that changes'),
  kept: z.boolean().describe('The file differs, but somebody has changed this here'),
  doubts: z.array(z.string()),
  entries: z.array(values).nullable().describe('`saved` in the shape of a correction'),
});
export type PreviewRow = z.infer<typeof previewFieldSchema>;

function rowsOf(content: FormContent | undefined, t: Translator): Map<string, Row> {
  return indexBy(content ? Object.values(formOf(content, t)).flat() : [], ({ field }) => field);
}

interface Outcome {
  after: FormContent;
  before?: FormContent;
  kept: string[];
  doubts: Doubt[];
}

/** Each row of the record beside the cells that it comes from. */
export function previewOf(
  { cells }: ImportedActivity,
  { after, before, kept, doubts }: Outcome,
  wording: Wording,
): PreviewRow[] {
  const [rows, earlier] = [rowsOf(after, wording.t), rowsOf(before, wording.t)];
  // What belongs to a row that this role's record lacks stands with the notes.
  const placeOf = ({ field }: { field: string }): string => (rows.has(field) ? field : 'notes');
  const [cellsOf, doubtsOf] = [groupBy(cells, placeOf), groupBy(doubts, placeOf)];
  const shown = [...rows.values()].flatMap(({ field, label, lines }): PreviewRow | [] => {
    const saved = lines.map(lineText);
    const was = earlier.get(field)?.lines.map(lineText) ?? [];
    const section = SECTION_NAMES.find((name) => name === field);
    const detail = DETAIL_NAMES.find((name) => name === field);
    const listed =
      section &&
      after.record[section] &&
      entriesOf(after.record, section).map((entry) => formValues(fieldsOf(section), entry, wording));
    const row = {
      field,
      label,
      cells: (cellsOf.get(field) ?? []).map(({ heading, text }) => ({ heading, text })),
      saved,
      was: before && !sameJson(was, saved) ? was : null,
      kept: kept.includes(field) || kept.includes(field === 'controller' ? 'entityId' : `${field}Id`),
      doubts: pluck(doubtsOf.get(field) ?? [], 'text'),
      entries: detail ? [formValues({ [detail]: DETAILS[detail] }, after.record, wording)] : (listed ?? null),
    };
    const isSaid = row.cells.length + row.doubts.length > 0 || row.was || row.kept;
    return isSaid || (saved.length > 0 && field !== 'controller') ? row : [];
  });
  return [...shown.filter(({ field }) => field !== 'notes'), ...shown.filter(({ field }) => field === 'notes')];
}
