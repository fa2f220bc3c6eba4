import type { Subject } from './tables';
import type { Term } from './vocabulary';
import type { Condition } from './words';

/** What a column's name says, before its table and its neighbours are known. */
export interface Reading {
  word: string;
  category: string;
  condition: Condition;
  /** Whose it is, if the name says so: `warehouse_city`, `customer.name`. */
  owner: Subject | undefined;
  ownerInLeaf: boolean;
  /** Another word stands between it and its owner or table: `plan_name`. */
  qualified: boolean;
  /** The same, but counting only the column's own name and not its parents. */
  qualifiedInLeaf: boolean;
  inAddress: boolean;
}

export const SPECIAL = new Set(['health', 'religion', 'union', 'biometric', 'ethnicity', 'criminal']);
// Their numbers are the data itself, while `address_id` only points at an address.
const NUMBERED = new Set(['official-id', 'online-id', 'identifier']);
const DATED = new Set(['birth', 'consent-record', 'working-time', 'employment']);
const GRADED = new Set([...SPECIAL, 'salary', 'working-time', 'score', 'consent-record', 'demographic']);
const DELIVERED = new Set(['name', 'address', 'contact', 'location']);
// These start the names of many settings and figures, so an unknown word after them is no variant of them.
const PRODUCTIVE = new Set('email mail phone address password passwort zip username'.split(' '));

const TOTALS = new Set(
  'count total sum average avg cnt pct anzahl anz summe anteil durchschnitt optin optout'.split(' '),
);
// `profile_id` and `individual_id` number all sorts of things.
const UNCOUNTED = new Set(['profile', 'individual']);
// On their own, these are mostly a switch, a figure or a program's name.
const NAMELESS_ROLES = new Set('admin agent follower createdby updatedby modifiedby'.split(' '));

const attribute = (word: string, category: string, condition: Condition): Term => ({
  word,
  kind: 'attribute',
  category,
  condition,
});
const IDENTIFIER = attribute('id', 'identifier', 'own');
const NAMED_PERSON = attribute('role', 'name', 'always');
const CARD_NUMBER = attribute('number', 'bank', 'card');
const CORRESPONDENT = attribute('to', 'contact', 'written');
const DEVICE = attribute('id', 'online-id', 'usually');
const HANDLE = attribute('login', 'name', 'own');
const MESSAGE = attribute('message', 'communication', 'written');
const BY_ITSELF = new Map([
  ...['login', 'handle'].map((word): [string, Term] => [word, HANDLE]),
  ...['from', 'to'].map((word): [string, Term] => [word, CORRESPONDENT]),
  ...['message', 'text', 'content', 'nachricht', 'inhalt'].map((word): [string, Term] => [word, MESSAGE]),
]);

/** Whether a word after an attribute leaves it what it is: `birth_date` does, `email_date` does not. */
function keeps(head: Term, after: Term, nested: boolean): boolean {
  const { category = '', condition, word } = head;
  const firm = condition === 'always' || condition === 'usually';
  switch (after.kind) {
    case 'key':
      return NUMBERED.has(category);
    case 'time':
      return DATED.has(category);
    case 'state':
      return GRADED.has(category);
    case 'unknown':
      return firm && !nested && !PRODUCTIVE.has(word) && !after.word.endsWith('ed');
    case 'record':
    case 'message':
    case 'card':
      return category === 'online-id' || condition === 'always' || (head.list === 'german' && !nested);
    case 'technical':
    case 'switch':
    case 'flag':
    case 'site':
    case 'thing':
      return false;
    case 'filler':
      // The hash of a picture is a cache key, while that of an email address still identifies someone.
      return category !== 'image' || after.word !== 'hash';
    default:
      return true;
  }
}

/** In `emails.address`, `religion_name` and `ssn_last4`, the general word only repeats the specific one. */
function repeats({ word }: Term, { category = '' }: Term): boolean {
  if (word === 'address' || word === 'adresse') return category === 'contact';
  if (word === 'name') return SPECIAL.has(category) || category === 'demographic';
  return word === 'lastfour' && category !== '';
}

/** The last attribute in the name, provided that nothing after it makes it something else. */
function attributeAt(terms: Term[], leafStart: number): number {
  const index = terms.findLastIndex(({ kind }) => kind === 'attribute');
  const before = terms[index - 1];
  const head = terms[index];
  if (!head) return -1;
  for (let next = index + 1; next < terms.length; next++) {
    const after = terms[next] as Term;
    if (!keeps(head, after, index < leafStart && next >= leafStart)) return -1;
  }
  return before && repeats(head, before) ? index - 1 : index;
}

/** Columns without an attribute can still name a person (`author`), number one, or hold what one wrote. */
function impliedHead(terms: Term[], leafStart: number): [Term, number] | undefined {
  const only = terms.length === leafStart + 1 ? BY_ITSELF.get(terms[leafStart]?.word ?? '') : undefined;
  if (only) return [only, leafStart];
  const index = terms.findLastIndex(({ kind }) => kind !== 'filler');
  const before = terms[index - 1];
  const last = terms[index];
  if (!last || index < leafStart) return undefined;
  const ofPerson = before?.kind === 'person' && !UNCOUNTED.has(before.word);
  const bare = terms.length === 1;
  if ((last.kind === 'key' || last.kind === 'number') && ofPerson) return [IDENTIFIER, index];
  if (last.kind === 'key' && before?.word === 'device') return [DEVICE, index];
  if (last.kind === 'key' && bare) return [IDENTIFIER, index];
  if (last.word === 'number' && (bare || before?.kind === 'card')) return [CARD_NUMBER, index];
  const named = last.kind === 'role' && before?.kind !== 'technical' && !NAMELESS_ROLES.has(last.word);
  return named ? [NAMED_PERSON, index] : undefined;
}

/** Walks left from the head to the first word that says whose it is. */
function withOwner(head: Term, terms: Term[], index: number, leafStart: number): Reading {
  const { word, category = 'personal', condition = 'own' } = head;
  const reading: Reading = {
    word,
    category,
    condition,
    owner: undefined,
    ownerInLeaf: false,
    qualified: false,
    qualifiedInLeaf: false,
    inAddress: false,
  };
  // German often puts the owner last: `name_kunde`.
  if (terms.some(({ kind }, at) => at > index && (kind === 'person' || kind === 'role'))) {
    return { ...reading, owner: 'person', ownerInLeaf: true };
  }
  for (let at = index - 1; at >= 0 && !reading.owner; at--) {
    const { kind, category: beside, word: qualifier } = terms[at] as Term;
    if (kind === 'filler') continue;
    if (kind === 'person' || kind === 'role') reading.owner = 'person';
    else if (kind === 'site' || kind === 'thing' || kind === 'card' || kind === 'message') reading.owner = kind;
    else if (DELIVERED.has(category) && (kind === 'destination' || beside === 'address')) {
      reading.inAddress ||= !reading.qualified;
    } else if (beside === 'bank') reading.owner = 'card';
    else if (beside !== category && !(qualifier === 'location' && category === 'address')) {
      reading.qualified = true;
      reading.qualifiedInLeaf ||= at >= leafStart;
    }
    reading.ownerInLeaf = reading.owner !== undefined && at >= leafStart;
  }
  reading.qualifiedInLeaf ||= reading.ownerInLeaf && reading.owner !== 'person';
  return reading;
}

/** `has_phone` and `count_emails` hold no phone number and no address, but `has_disability` is health data. */
function isSwitchOrTotal(leaf: Term[], head: Term): boolean {
  const [first] = leaf;
  if (!first || first === head || leaf.length < 2) return false;
  if (leaf.some(({ kind }) => kind === 'flag')) return !SPECIAL.has(head.category ?? '');
  return first.kind === 'switch' || first.kind === 'number' || TOTALS.has(first.word);
}

export function readName(parents: Term[], leaf: Term[]): Reading | undefined {
  const terms = [...parents, ...leaf];
  const at = attributeAt(terms, parents.length);
  const [head, index = 0] = at >= 0 ? [terms[at], at] : (impliedHead(terms, parents.length) ?? []);
  if (!head || isSwitchOrTotal(leaf, head)) return undefined;
  return withOwner(head, terms, index, parents.length);
}
