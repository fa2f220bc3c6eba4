import { z } from 'zod';
import { explainIssue, WITHOUT_WORDS } from '@/lib/base/explain-issue';
import { HttpError } from '@/lib/base/http-error';
import { say } from '@/lib/language/translate';
import { type EntityValues, entityValuesSchema } from '../catalogues/entity';
import { type CatalogueValues, catalogueValuesSchema } from '../catalogues/entry';
import { CATALOGUES, type CatalogueKind } from '../record/fields';
import type { Row } from '../record/form';
import { type ActivityRecord, recordSchema } from '../record/record';

/** What a file brings, whatever its layout. */
export interface Bundle {
  activities: ImportedActivity[];
  entities: (EntityValues & { id: string })[];
  catalogue: (CatalogueValues & { kind: CatalogueKind; id: string; formerIds?: string[] })[];
  /** Rows that gave no activity, and why. */
  skipped: { place: string; cause: string }[];
  /** Cells that could not be read as what their column means. They are kept as notes. */
  unread: { place: string; text: string }[];
  headings: string[];
  /** The text around the table. */
  remarks: string[];
  organisation: Partial<EntityValues>;
}

export type PreviewField = Row['field'];

export interface Doubt {
  field: PreviewField;
  text: string;
}

export type Processor = Pick<CatalogueValues, 'name' | 'contract' | 'contractSignedOn'>;

export interface ImportedActivity {
  /** Only in a file that Nachweis wrote. */
  id: string | null;
  /** Where in the file it stands. */
  place: string;
  /** A name or an email address. */
  owner: string | null;
  /** A legal entity's name. */
  entity: string | null;
  record: Partial<ActivityRecord> & { name: string };
  processors: Processor[];
  cells: { field: PreviewField; heading: string; text: string }[];
  doubts: Doubt[];
  /** The fields whose cells are empty. */
  blank: PreviewField[];
}

export const idSchema = z.string().regex(/^[\w-]{1,64}$/);
export const importedEntitySchema = z.object(entityValuesSchema.shape).extend({ id: idSchema });
export const importedEntrySchema = z
  .object(catalogueValuesSchema.shape)
  .extend({ id: idSchema, kind: z.enum(CATALOGUES), formerIds: z.array(idSchema).optional() });
const importedRecordSchema = z
  .object(recordSchema.omit({ ownerId: true }).shape)
  .partial()
  .required({ name: true });

export function emptyBundle(): Bundle {
  return {
    activities: [],
    entities: [],
    catalogue: [],
    skipped: [],
    unread: [],
    headings: [],
    remarks: [],
    organisation: {},
  };
}

/** One bad activity does not hold back the others. */
export function addActivity(
  bundle: Bundle,
  {
    record,
    ...about
  }: Partial<Omit<ImportedActivity, 'record'>> & Pick<ImportedActivity, 'id' | 'place' | 'owner'> & { record: unknown },
): void {
  const result = importedRecordSchema.safeParse(record, WITHOUT_WORDS);
  const issue = result.error?.issues[0];
  if (result.success)
    bundle.activities.push({
      entity: null,
      processors: [],
      cells: [],
      doubts: [],
      blank: [],
      ...about,
      record: result.data as ImportedActivity['record'],
    });
  else
    bundle.skipped.push({
      place: about.place,
      cause: `${issue?.path.join('.')}: ${issue && say('en', explainIssue(issue))}`,
    });
}

export function notOurs(cause: string): HttpError {
  return new HttpError(400, 'refusal.import-damaged', { cause });
}
