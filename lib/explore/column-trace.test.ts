import { expect, it } from 'vitest';
import { dataset, event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { findDataset } from '../lineage/datasets';
import { traceColumn } from './column-trace';

const nameOf = ({ namespace, name }) => ({ namespace, name });

function copy(job, from, to, pairs) {
  const fields = Object.fromEntries(
    pairs.map(([field, column]) => [column, { inputFields: [{ ...nameOf(from), field }] }]),
  );
  const output = { ...to, facets: { ...to.facets, columnLineage: { fields } } };
  return event('COMPLETE', { job, inputs: [from], outputs: [output] });
}

async function joined(written, read, writes, reads) {
  const { api, send, store } = installation();
  await send(copy('in', dataset('source'), written, writes), copy('out', read, dataset('sink'), reads));
  await api('POST /lineage/joins', { from: nameOf(read), to: nameOf(written) });
  return async (name, column, direction) => {
    const trace = await traceColumn(store, await findDataset(store, dataset(name)), column);
    return trace[direction].filter(({ distance }) => distance === 2).map((one) => one.column);
  };
}

it.each([
  ['s3://lake', 'email', 'snowflake://org-main', 'email'],
  ['snowflake://org-main', 'email', 's3://lake', 'email'],
  ['snowflake://org-main', '"Email"', 's3://lake', 'email'],
  ['s3://lake', 'Email', 'postgres://other:5432', 'email'],
  ['s3://lake', 'Änderung', 'postgres://other:5432', 'änderung'],
])('a trace crosses a join from %s, %s to %s, %s', async (writer, written, reader, read) => {
  const ends = [writer, reader].map((namespace) => dataset('db.app.middle', { namespace }));
  const trace = await joined(...ends, [['a', written]], [[read, 'z']]);
  expect([await trace('source', 'a', 'downstream'), await trace('sink', 'z', 'upstream')]).toEqual([['z'], ['a']]);
});

it('two columns of one table that differ only in case stay two', async () => {
  const pairs = (...texts) => texts.map((text) => text.split(' '));
  const written = dataset('middle', { columns: 'id ID' });
  const trace = await joined(written, dataset('other'), pairs('a id', 'b ID'), pairs('id y', 'ID z'));
  expect(await trace('source', 'a', 'downstream')).toEqual(['y']);
});
