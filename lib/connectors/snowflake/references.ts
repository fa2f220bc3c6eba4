import { isPresent } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { mapSaid, type Tag } from '@/lib/openlineage/event';
import { cell, type TableRow } from '../rows';
import { listedIn, storedColumn } from './objects';

// Rows of TAG_REFERENCES and POLICY_REFERENCES.

export const MASKING = 'masking_policy';

/** A tag or a masking policy on an object. */
export interface Reference {
  /** DB.SCHEMA.TABLE, or a container: DB.SCHEMA, DB, or nothing for the account. */
  name: string;
  isContainer: boolean;
  tag: Tag;
  /** Its object was dropped, or the policy is not in force. */
  isVoid: boolean;
}

export const isReference = (row: TableRow): boolean => 'tag_name' in row || 'policy_name' in row;

function nameIn(row: TableRow, ...columns: string[]): string {
  const column = columns.find((one) => !cell(row, one));
  if (column) throw new HttpError(400, 'unread.missing', { column });
  return columns.map((one) => storedColumn(cell(row, one) ?? '')).join('.');
}

const fieldIn = (row: TableRow, column: string): string | null => mapSaid(cell(row, column), storedColumn) ?? null;

const CONTAINERS: Record<string, string[]> = {
  ACCOUNT: [],
  DATABASE: ['object_name'],
  SCHEMA: ['object_database', 'object_name'],
};

function readTag(row: TableRow): Reference | null {
  const domain = cell(row, 'domain')?.toUpperCase() ?? 'TABLE';
  const container = CONTAINERS[domain];
  if (!container && !/TABLE|VIEW|COLUMN|STAGE|STREAM/.test(domain)) return null;
  const key = cell(row, 'tag_name')?.toLowerCase();
  if (!key) throw new HttpError(400, 'unread.missing', { column: 'tag_name' });
  return {
    name: nameIn(row, ...(container ?? ['object_database', 'object_schema', 'object_name'])),
    isContainer: Boolean(container),
    tag: { key, value: cell(row, 'tag_value') ?? '', field: fieldIn(row, 'column_name') },
    isVoid: Boolean(cell(row, 'object_deleted')),
  };
}

function readPolicy(row: TableRow): Reference | null {
  const isMasking = /MASKING/i.test(cell(row, 'policy_kind') ?? MASKING);
  // A policy on a tag masks only the columns of its data type, which the row does not give.
  if (!isMasking || cell(row, 'ref_entity_domain')?.toUpperCase() === 'TAG') return null;
  const field = nameIn(row, 'ref_column_name');
  const value = ['policy_db', 'policy_schema', 'policy_name'].map((part) => cell(row, part)).filter(isPresent);
  return {
    name: nameIn(row, 'ref_database_name', 'ref_schema_name', 'ref_entity_name'),
    isContainer: false,
    tag: { key: MASKING, value: value.join('.'), field },
    isVoid: (cell(row, 'policy_status') ?? 'ACTIVE').toUpperCase() !== 'ACTIVE',
  };
}

/** Null for one that is not about data, such as a tag on a user or a network policy. */
export const readReference = (row: TableRow): Reference | null => ('policy_name' in row ? readPolicy : readTag)(row);

export function placeOfReference(row: TableRow): string {
  const given = (...columns: string[]): string[] => columns.map((one) => cell(row, one)).filter(isPresent);
  const [kind, object] =
    'policy_name' in row
      ? ['policy', given('ref_database_name', 'ref_schema_name', 'ref_entity_name', 'ref_column_name')]
      : ['tag', given('object_database', 'object_schema', 'object_name', 'column_name')];
  return [kind, ...given(`${kind}_name`), object.join('.')].join(' ');
}

/** The masking policies that statements met. */
export function policiesMet(rows: TableRow[]): Reference[] {
  return listedIn(rows, 'policies_referenced').objects.flatMap(({ objectName: name, columns }) =>
    columns.filter(isPresent).flatMap(({ columnName, policies }) =>
      policies
        .filter(({ policyKind = 'MASKING' }) => policyKind.includes('MASKING'))
        .map(({ policyName: value }) => ({
          name,
          isContainer: false,
          isVoid: false,
          tag: { key: MASKING, value, field: storedColumn(columnName) },
        })),
    ),
  );
}
