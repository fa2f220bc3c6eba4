import { expect, it } from 'vitest';
import { canonicalName } from './naming';

const canonical = (spelling) => {
  const [namespace, name] = spelling.split(' ');
  return canonicalName({ namespace, name });
};

it.each([
  ['s3://lake raw/tx', 'S3A://Lake /raw/tx/'],
  ['postgres://db:5432 a.b', 'postgresql://DB a.b'],
  ['postgres://db:5432 a.b', 'postgres://user:secret@db a.b'],
  ['snowflake://ORG-ACC DB.S.T', 'snowflake://org-acc db."S".t'],
])('%s is %s', (one, other) => expect(canonical(other)).toEqual(canonical(one)));

it.each([
  ['s3://lake raw/tx', 's3://lake RAW/tx'],
  ['postgres://db:5432 a.b', 'postgres://db:5433 a.b'],
  ['snowflake://ORG-ACC DB.S.T', 'snowflake://ORG-ACC DB.S."t"'],
])('%s is not %s', (one, other) => expect(canonical(other)).not.toEqual(canonical(one)));
