import { z } from 'zod';
import { indexBy } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { type FormContent, formOf, lineText, type Row } from './form';

export const fieldChangeSchema = z.object({
  field: z.string(),
  label: z.string(),
  removed: z.array(z.string()),
  added: z.array(z.string()),
});
export type FieldChange = z.infer<typeof fieldChangeSchema>;

/** Compares what a reader would read, so that a changed contract or address counts too. */
export function compareEditions(
  before: FormContent | undefined,
  after: FormContent | undefined,
  t: Translator,
): FieldChange[] {
  const rowsOf = (edition: FormContent | undefined): Map<string, Row> =>
    indexBy(edition ? Object.values(formOf(edition, t)).flat() : [], (row) => row.field);
  const was = rowsOf(before);
  const is = rowsOf(after);
  return [...new Map([...is, ...was])].flatMap(([field, { label }]) => {
    const old = was.get(field)?.lines.map(lineText) ?? [];
    const now = is.get(field)?.lines.map(lineText) ?? [];
    const removed = old.filter((text) => !now.includes(text));
    const added = now.filter((text) => !old.includes(text));
    return removed.length + added.length > 0 ? { field, label, removed, added } : [];
  });
}

/** A row of an approved version, and how it would read now. */
export function changeInWords({ label, removed, added }: FieldChange, t: Translator): string {
  const listed = (lines: string[]): string => lines.join('; ') || t('form.unanswered');
  return t('outdated.change', { label, approved: listed(removed), present: listed(added) });
}
