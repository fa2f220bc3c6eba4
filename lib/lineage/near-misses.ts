import { type DatasetRow, selectAllDatasets } from '@/db/queries/datasets';
import { selectJobs } from '@/db/queries/jobs';
import type { Reader } from '@/db/store';
import { connect, groupBy, pluck, sortBy, sortByFields, uniqueBy } from '@/lib/base/collections';
import { shapeOf } from '@/lib/openlineage/fold-series';
import { lacksHost } from '@/lib/openlineage/fold-systems';
import { impliedType, type Name } from '@/lib/openlineage/naming';
import { likeness, nearlyMatches } from '@/lib/openlineage/near-miss';
import { nameOf } from './identity';
import { loadRules, type NamingRule } from './naming/rules';
import { type Join, listJoins, spellingsOfNamespace } from './projection/regroup';
import { visible } from './visibility';

const NAMESPACES_COMPARED = 2000;
const FEWEST_IN_SERIES = 3;

async function namespaceMisses(db: Reader, rows: DatasetRow[]): Promise<Join[]> {
  const joins = (await listJoins(db)).filter(({ from }) => from.name === null);
  const joined = connect(
    joins.flatMap(({ from, to }) =>
      [from.namespace, to.namespace].flatMap(spellingsOfNamespace).map((one): [string, string] => [one, to.namespace]),
    ),
  );
  const namespaces = [...new Set(pluck(rows, 'namespace'))].slice(0, NAMESPACES_COMPARED);
  return namespaces.flatMap((namespace, index) => {
    const known = namespaces
      .slice(0, index)
      .find((other) => joined(other) !== joined(namespace) && nearlyMatches(namespace, other));
    return known ? { from: { namespace, name: null }, to: { namespace: known, name: null } } : [];
  });
}

type Pair = [from: DatasetRow, to: DatasetRow];

/** The same letters in one namespace, or one topic behind two brokers. A name without its host may be any namesake. */
function namesakes(rows: DatasetRow[]): Pair[] {
  const place = ({ namespace }: DatasetRow): string => (namespace.startsWith('kafka:') ? '' : namespace);
  return [...groupBy(rows, (row) => row.likeness).values()].flatMap((alike) => [
    ...[...groupBy(alike, place).values()].flatMap(([first, ...others]) =>
      first ? others.map((row): Pair => [row, first]) : [],
    ),
    ...alike
      .filter((row) => lacksHost(row.namespace))
      .flatMap((row) => alike.filter((other) => !lacksHost(other.namespace)).map((other): Pair => [row, other])),
  ]);
}

/** A table named without its database or its schema. */
function shortened(rows: DatasetRow[]): Pair[] {
  const tables = rows.filter((row) => impliedType(row.namespace) === 'table');
  const key = (namespace: string, parts: string[]): string => `${namespace} ${parts.map(likeness).join('.')}`;
  const byName = groupBy(tables, ({ namespace, name }) => key(namespace, name.split('.')));
  return tables.flatMap((row) => {
    const parts = row.name.split('.');
    const shorter = parts.length === 3 ? [parts.slice(1), parts.toSpliced(1, 1), parts.slice(2)] : [];
    return shorter.flatMap((one) => byName.get(key(row.namespace, one)) ?? []).map((short): Pair => [short, row]);
  });
}

/** Namespaces and names that are probably two spellings of one thing. The one seen first is proposed as the one to keep. */
export async function listNearMisses(db: Reader): Promise<Join[]> {
  const names = visible(db, await selectAllDatasets(db)).filter((row) => row.useOf === null);
  const rows = sortByFields(names, 'firstSeen', 'id');
  const pairs = [...namesakes(rows), ...shortened(rows)].filter(([from, to]) => from.rootId !== to.rootId);
  const distinct = uniqueBy(pairs, ([from, to]) => from.rootId + to.rootId);
  return [
    ...(await namespaceMisses(db, rows)),
    ...distinct.map(([from, to]) => ({ from: nameOf(from), to: nameOf(to) })),
  ];
}

export interface LikelySeries extends Omit<NamingRule, 'effect'> {
  names: number;
  example: string;
}

/** Names that differ only in a number or an id. They may be one series, or one each per customer or pipeline. */
export async function listLikelySeries(db: Reader): Promise<LikelySeries[]> {
  const rules = await loadRules(db);
  const among = (kind: NamingRule['kind'], names: Name[]): LikelySeries[] =>
    [...groupBy(names, ({ namespace, name }) => JSON.stringify([namespace, shapeOf(name)])).values()].flatMap((own) => {
      const [first] = sortBy(own, ({ name }) => name);
      if (!first || own.length < FEWEST_IN_SERIES || rules.ruleFor(kind, first)) return [];
      const name = shapeOf(first.name);
      return /\p{L}/u.test(name)
        ? { kind, namespace: first.namespace, name, names: own.length, example: first.name }
        : [];
    });
  const datasets = visible(db, await selectAllDatasets(db)).filter((row) => row.id === row.rootId);
  return sortBy(
    [...among('job', visible(db, await selectJobs(db))), ...among('dataset', datasets)],
    ({ names }) => -names,
    ({ name }) => name,
  );
}
