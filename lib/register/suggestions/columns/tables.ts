import { bounded, termsOf } from './tokenise';
import type { Term } from './vocabulary';

/** What a row, or a nested field, stands for. */
export type Subject = 'person' | 'message' | 'card' | 'record' | 'thing' | 'site' | 'unknown';

export interface Table {
  subject: Subject;
  /** The attribute that it is a list of, as `phone_numbers` is. */
  listed?: Term;
}

// Tables with these names list places, while `addresses` lists where people live.
const PLACES = new Set(
  'location city country region state postcode postalcode zipcode zip ort stadt land bundesland postleitzahl plz'.split(
    ' ',
  ),
);
const MESSAGES = new Set('email mail sms note comment notiz kommentar'.split(' '));
const STAFF_RECORDS = new Set(['salary', 'working-time', 'employment']);
// SAP keeps staff data in numbered infotypes.
const INFOTYPE = /\bpa\d{4}$/i;

const isTelling = ({ kind }: Term): boolean => kind !== 'filler' && kind !== 'time';
const isPerson = ({ kind }: Term): boolean => kind === 'person' || kind === 'role';

function subjectOfAttribute({ word, category = '' }: Term, ofPerson: boolean): Subject {
  if (PLACES.has(word) && !ofPerson) return 'site';
  if (MESSAGES.has(word)) return 'message';
  if (category === 'bank') return 'card';
  return STAFF_RECORDS.has(category) ? 'person' : 'record';
}

/** The last noun decides: `product_reviews` are reviews, and `customer_groups` are not customers. */
function subjectOfTerms(terms: Term[]): Subject {
  const last = terms.findLastIndex(isTelling);
  for (let index = last; index >= 0; index--) {
    const term = terms[index] as Term;
    const before = terms.slice(0, index);
    const ofSite = before.some(({ kind }) => kind === 'site') && !before.some(isPerson);
    switch (term.kind) {
      case 'person':
      case 'role':
        return index === last ? 'person' : 'record';
      case 'attribute':
        return ofSite ? 'site' : subjectOfAttribute(term, before.some(isPerson));
      case 'thing':
        if (before.some(isPerson)) return 'record';
        return ofSite ? 'site' : 'thing';
      case 'site':
        return before.some(isPerson) ? 'record' : 'site';
      case 'message':
      case 'card':
      case 'record':
        return term.kind;
    }
  }
  return 'unknown';
}

/** The words of the table's own name. Schemas, layers, partitions and file endings say nothing about its rows. */
function ownTerms(name: string): Term[] {
  for (const segment of name.split(/[./\\:]|__/).reverse()) {
    const terms = segment.includes('=') ? [] : termsOf(segment);
    if (terms.some(isTelling)) return terms;
  }
  return [];
}

export function readTable(table: string): Table {
  const name = bounded(table);
  if (INFOTYPE.test(name)) return { subject: 'person' };
  const terms = ownTerms(name);
  const grouping = terms.findIndex(({ kind }) => kind === 'grouping');
  // `orders_by_customer` has a row for each customer; `customers_by_country` has none.
  if (grouping > 0) return { subject: terms.slice(grouping).some(isPerson) ? 'record' : 'thing' };
  const last = terms.findLast(isTelling);
  return { subject: subjectOfTerms(terms), listed: last?.kind === 'attribute' ? last : undefined };
}
