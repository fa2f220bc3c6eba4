import { like } from 'drizzle-orm';
import { selector } from '../row-reader';
import { replacer, upserter } from '../row-writer';
import { installation } from '../schema/operation';
import type { Reader, Transaction } from '../store';

type ValueName =
  | 'backup-secret'
  | 'rebuild'
  | 'generation'
  | 'unprojected'
  | 'history'
  | 'history-since'
  | 'log-head'
  | 'scrub'
  | 'erased'
  | 'retention'
  | `inherited-tags:${string}`
  | `secret:${string}`;

const replace = replacer(installation, installation.name);
const put = upserter(installation, [installation.name], [installation.value]);

const valuesByName = selector(installation, installation.name);

export async function readValue(db: Reader, name: ValueName): Promise<string | undefined> {
  const [row] = await valuesByName(db, [name]);
  return row?.value;
}

export async function writeValue(tx: Transaction, name: ValueName, value: string | undefined): Promise<void> {
  if (value === undefined) await replace(tx, [name], []);
  else await put(tx, [{ name, value }]);
}

export async function selectSecretNames(db: Reader): Promise<string[]> {
  const rows = await db.orm
    .select({ name: installation.name })
    .from(installation)
    .where(like(installation.name, 'secret:%'));
  return rows.map(({ name }) => name.slice('secret:'.length));
}
