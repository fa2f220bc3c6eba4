import { expect, it } from 'vitest';
import { cell, readRows } from './rows';

it('reads an id that pandas wrote as 12.0, and leaves other text alone', () => {
  const [row] = readRows(Buffer.from('entity_id,column_name\n12.0,1.0\n'), ['entity_id']);
  expect([cell(row, 'entity_id'), cell(row, 'column_name')]).toEqual(['12', '1.0']);
});
