import { expect, it } from 'vitest';
import { maskFacet } from './mask';

it.each([
  ['sql', { query: "select * from t where mail = 'hunter2'" }],
  ['dataSource', { uri: 'postgres://me:hunter2@db/x' }],
  ['dataSource', { uri: 'jdbc:mysql://db?user=me&password=hunter2' }],
  ['environmentVariables', { environmentVariables: [{ name: 'ANY', value: 'hunter2' }] }],
  ['spark_properties', { properties: { 'fs.s3a.secret.key': 'hunter2' } }],
])('masks what %s holds (%#)', (name, facet) => {
  const shown = JSON.stringify(maskFacet(facet, name));
  expect([shown.includes('hunter2'), shown.includes('•••')]).toEqual([false, true]);
});
