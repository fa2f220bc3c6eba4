import { z } from 'zod';
import type { Reader } from '@/db/store';
import { byId } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { compareEditions, fieldChangeSchema } from '../record/changes';
import { ACTIVITY_STATUSES } from '../record/documents';
import { approvalSchema } from './activity';
import { type Edition, latestEdition } from './edition';
import { loadRegister } from './load-register';

const standingSchema = z
  .object({ status: z.enum(ACTIVITY_STATUSES), version: z.int(), approval: approvalSchema.nullable() })
  .nullable();

export const comparisonSchema = z.object({
  id: z.string(),
  name: z.string(),
  before: standingSchema.describe('Null if the activity was not in the register'),
  after: standingSchema,
  changes: z.array(fieldChangeSchema),
});
export type Comparison = z.infer<typeof comparisonSchema>;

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
