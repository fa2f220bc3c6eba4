import { z } from 'zod';
import type { Reader } from '@/db/store';
import { byId, indexBy } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { ACTIVITY_STATUSES } from '../record/documents';
import { formOf, lineText, type Row } from '../record/form';
import { approvalSchema } from './activity';
import { type Edition, latestEdition } from './edition';
import { loadRegister } from './load-register';

const standingSchema = z
  .object({ status: z.enum(ACTIVITY_STATUSES), version: z.int(), approval: approvalSchema.nullable() })
  .nullable();
const fieldChangeSchema = z.object({
  field: z.string(),
  label: z.string(),
  removed: z.array(z.string()),
  added: z.array(z.string()),
});
export type FieldChange = z.infer<typeof fieldChangeSchema>;

export const comparisonSchema = z.object({
  id: z.string(),
  name: z.string(),
  before: standingSchema.describe('Null if the activity was not in the register'),
  after: standingSchema,
  changes: z.array(fieldChangeSchema),
});
export type Comparison = z.infer<typeof comparisonSchema>;

/** Compares what a reader would read, so that a changed contract or address counts too. */
export function compareEditions(before: Edition | undefined, after: Edition | undefined, t: Translator): FieldChange[] {
  const rowsOf = (edition: Edition | undefined): Map<string, Row> =>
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

async function editionsAt(db: Reader, asOf: number): Promise<Map<string, Edition>> {
  const { activityViews, context } = await loadRegister(db, { asOf });
  return byId(activityViews.map((activityView) => latestEdition(activityView, context.catalogue)));
}

const standingOf = (edition: Edition | undefined): Comparison['before'] =>
  edition ? { status: edition.status, version: edition.version, approval: edition.approval } : null;

/** The activities that differ between two moments, field by field. */
export async function compareRegister(db: Reader, from: number, to: number, t: Translator): Promise<Comparison[]> {
  const was = await editionsAt(db, from);
  const is = await editionsAt(db, to);
  return [...new Map([...was, ...is]).values()]
    .map(({ id, record }) => ({
      id,
      name: record.name,
      before: standingOf(was.get(id)),
      after: standingOf(is.get(id)),
      changes: compareEditions(was.get(id), is.get(id), t),
    }))
    .filter(
      ({ before, after, changes }) =>
        changes.length > 0 || before?.status !== after?.status || before?.version !== after?.version,
    );
}
