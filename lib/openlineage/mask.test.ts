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

it.each([
  `where a = "hunter2"`,
  `where a = $x$it's $$ hunter2$x$`,
  `where a = $$hunter2$$`,
  String.raw`where path = 'C:\' and a = 'hunter2'`,
  String.raw`where a = 'it\'s hunter2'`,
  String.raw`where a = "a \" hunter2"`,
  `-- it's a comment\nwhere a = 'hunter2'`,
  `where a = 'it''s\nhunter2`,
])('masks the literal in %s', (query) => expect(maskFacet(query, 'query')).toMatch(/^(?!.*hunter2).*where.*•••/s));

it('leaves the rest of a statement readable', () => {
  expect(maskFacet(`select t1 from "shop"."orders" where a = $x$b$x$ and id in (7, 1234567) /* 'c' */`, 'sql')).toBe(
    `select t1 from "shop"."orders" where a = '•••' and id in (7, •••) /* 'c' */`,
  );
});
