import { addNeighbour, categoryOf, inLightOf, type Neighbours, noNeighbours } from './decide';
import { type Reading, readName } from './reading';
import { readTable } from './tables';
import { parentAndLeaf, termsOf } from './tokenise';
import type { Term } from './vocabulary';

interface Column {
  name: string;
  type?: string | null;
  description?: string | null;
}

interface Group {
  parents: Term[];
  neighbours: Neighbours;
}

const LONGEST_DESCRIPTION = 60;
const OPAQUE = new Set('c v field column value attribute attr custom'.split(' '));
// In a table of phone numbers, `value` is a phone number.
const LISTED_VALUE = /^(value|number|wert|nummer)$/i;
const SWITCH_OR_TIME = /^(bool|bit\b|date|time)/i;
const NEVER_SWITCH_OR_TIME = new Set(
  'name contact address identifier official-id bank online-id credentials location image communication'.split(' '),
);

/** A description's opening words stand in for a name that says nothing, such as `f_01`. */
function readColumn({ type, description }: Column, parents: Term[], leaf: Term[]): Reading | undefined {
  let reading = readName(parents, leaf);
  if (!reading && description && leaf.every(({ kind, word }) => kind === 'unknown' || OPAQUE.has(word))) {
    const [opening = ''] = description.slice(0, LONGEST_DESCRIPTION).split(/[.,;:(]/, 1);
    reading = readName(parents, termsOf(opening.replace(/['’]s\b/g, '')));
  }
  return reading && type && NEVER_SWITCH_OR_TIME.has(reading.category) && SWITCH_OR_TIME.test(type)
    ? undefined
    : reading;
}

/**
 * The data category of each column that seems to hold personal data, judged by its name, its table and its neighbours.
 * Nested fields are given by their path, as `address.city`.
 */
export function classifyColumns(table: string, columns: Column[]): Map<string, string> {
  const { subject: named, listed } = readTable(table);
  const groups = new Map<string, Group>();
  const candidates: [name: string, Reading, Neighbours][] = [];
  for (const column of columns) {
    const [parent, leaf] = parentAndLeaf(column.name);
    const group = groups.get(parent) ?? { parents: parent.split('.').flatMap(termsOf), neighbours: noNeighbours() };
    groups.set(parent, group);
    const parents = listed && !parent && LISTED_VALUE.test(leaf) ? [listed] : group.parents;
    const reading = readColumn(column, parents, termsOf(leaf));
    if (!reading) continue;
    addNeighbour(group.neighbours, reading);
    candidates.push([column.name, reading, group.neighbours]);
  }
  const subject = inLightOf(named, groups.get('')?.neighbours ?? noNeighbours());
  const found = new Map<string, string>();
  for (const [name, reading, neighbours] of candidates) {
    const category = categoryOf(reading, subject, neighbours);
    if (category) found.set(name, category);
  }
  // A pointer to somebody's row is worth a question only in a table that shows nothing else about people.
  if (subject !== 'person' && [...found.values()].some((category) => category !== 'identifier'))
    for (const [name, { word, category }] of candidates)
      if (category === 'identifier' && word === 'id') found.delete(name);
  return found;
}
