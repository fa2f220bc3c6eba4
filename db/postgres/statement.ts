import { AMONG } from '../dialect';

/** A statement of `db/queries`, with parameters numbered as PostgreSQL wants them. */
export interface Translated {
  text: string;
  /** Which parameters are lists, given as JSON. */
  lists: Set<number>;
}

const PARAMETER = new RegExp(`${AMONG.replace(/[()?]/g, '\\$&')}|\\?`, 'g');

export function translate(statement: string): Translated {
  const lists = new Set<number>();
  let count = 0;
  const text = statement.replace(PARAMETER, (found) => {
    if (found === '?') return `$${++count}`;
    lists.add(count);
    return `= any($${++count})`;
  });
  return { text, lists };
}

const INSERT = /^(insert into \w+ \((.*?)\) values )(\([?,]+\))(.*)$/s;
const ROWS_PER_INSERT = 500;

const namesIn = (list: string): string[] => list.split(',').map((name) => name.replace(/[\s"]/g, ''));

/** The statements that run `statement` once per row. Inserts take many rows at a time, but no key twice. */
export function* inBulk(statement: string, rows: unknown[][]): Generator<[statement: string, parameters: unknown[]]> {
  const [, head, columns = '', tuple, tail = ''] = INSERT.exec(statement) ?? [];
  if (!head) {
    for (const row of rows) yield [statement, row];
    return;
  }
  const key = /on conflict \((.*?)\)/.exec(tail)?.[1];
  const places = key && namesIn(key).map((name) => namesIn(columns).indexOf(name));
  const held = new Map<unknown, unknown[]>();
  const flush = (): [string, unknown[]] => {
    const taken = [...held.values()];
    held.clear();
    return [head + taken.map(() => tuple).join() + tail, taken.flat()];
  };
  for (const [at, row] of rows.entries()) {
    const id = places ? places.map((place) => row[place]).join('\n') : at;
    if (held.has(id) || held.size === ROWS_PER_INSERT) yield flush();
    held.set(id, row);
  }
  if (held.size > 0) yield flush();
}
