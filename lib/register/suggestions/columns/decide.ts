import { type Reading, SPECIAL } from './reading';
import type { Subject } from './tables';

/** What the columns with the same parent show about each other. */
export interface Neighbours {
  /** How many of them might be personal. */
  candidates: number;
  /** They hold something that only a person has, such as a surname. */
  person: boolean;
  /** They hold a way to reach someone. */
  contact: boolean;
  /** They hold a street or a postcode. */
  address: boolean;
  /** They hold part of an address, be it only a country. */
  place: boolean;
  /** They hold a card's or an account's number. */
  card: boolean;
  /** They hold a person's number. */
  reference: boolean;
}

export const noNeighbours = (): Neighbours => ({
  candidates: 0,
  person: false,
  contact: false,
  address: false,
  place: false,
  card: false,
  reference: false,
});

const OF_A_PERSON = new Set(['name', 'birth', 'official-id', 'identifier']);

export function addNeighbour(neighbours: Neighbours, reading: Reading): void {
  const { category, condition, word, owner, qualifiedInLeaf } = reading;
  if (qualifiedInLeaf) return;
  if (category !== 'identifier' || owner) neighbours.candidates++;
  const firm = condition === 'always' || condition === 'usually';
  if (category === 'address' && condition !== 'postal') neighbours.place = true;
  if (category === 'address' && firm) neighbours.address = true;
  if (category === 'identifier' && owner === 'person') neighbours.reference = true;
  // `products.owner_email` does not make a product a person.
  if (reading.ownerInLeaf) return;
  if (condition === 'always' && word !== 'role' && OF_A_PERSON.has(category)) neighbours.person = true;
  if (category === 'contact' && firm && !reading.inAddress) neighbours.contact = true;
  if (category === 'bank' && firm) neighbours.card = true;
}

/** A table or a nested field with surnames is about people, whatever it is called. */
export function inLightOf(named: Subject, { person, contact }: Neighbours): Subject {
  if (named === 'unknown') return person ? 'person' : contact ? 'record' : named;
  return person && (named === 'site' || named === 'thing') ? 'record' : named;
}

function isOwn(reading: Reading, subject: Subject, neighbours: Neighbours): boolean {
  const { category, qualified, qualifiedInLeaf, inAddress, owner } = reading;
  if (qualifiedInLeaf || subject === 'site') return false;
  // A nested `source` with a name and an email address is a sender.
  if (subject === 'thing') return category === 'name' && owner !== undefined && neighbours.contact;
  // A row's own key identifies someone only if the row says who that is.
  if (category === 'identifier') return subject === 'person' && (Boolean(owner) || neighbours.person);
  if (subject === 'person' && !qualified) return true;
  if (category !== 'name') return neighbours.person && !owner;
  if (subject === 'card' && !qualified) return true;
  return inAddress || neighbours.person || neighbours.contact || neighbours.address;
}

/** Whether a column that might be personal by its name is so in this table. */
function isPersonal(reading: Reading, table: Subject, neighbours: Neighbours): boolean {
  const { category, condition, owner, qualifiedInLeaf } = reading;
  // `company_phone` stays the company's, even beside a surname.
  const subject = owner && qualifiedInLeaf ? owner : inLightOf(owner ?? table, neighbours);
  const ofPeople = subject !== 'site' && subject !== 'thing' && subject !== 'unknown';
  const addressed = subject !== 'site' && (reading.inAddress || (neighbours.address && !qualifiedInLeaf));
  // Foods have allergy notes and clothes a gender, and a wrong Art. 9 category is costly.
  const trait = SPECIAL.has(category) || category === 'demographic';
  if (trait && (subject === 'site' || subject === 'thing') && !neighbours.reference) return false;
  switch (condition) {
    case 'always':
      return true;
    case 'usually':
      return subject !== 'site';
    case 'near':
      if (category === 'bank' && neighbours.card && subject !== 'site') return true;
      // A lone `country` in a payment or a log may be the merchant's or the server's.
      return addressed || (ofPeople && (subject !== 'record' || neighbours.candidates > 1));
    case 'postal':
      return !qualifiedInLeaf && (addressed || (ofPeople && neighbours.place));
    case 'written':
      return subject === 'message' || (subject === 'person' && category === 'communication');
    case 'card':
      return subject === 'card' || (neighbours.card && subject !== 'site' && reading.word !== 'number');
    case 'own':
      return isOwn(reading, subject, neighbours);
  }
}

export function categoryOf(reading: Reading, table: Subject, neighbours: Neighbours): string | undefined {
  if (!isPersonal(reading, table, neighbours)) return undefined;
  // A message's `from_address` is not a postal one.
  const electronic = table === 'message' && reading.word === 'address' && !reading.inAddress;
  return electronic ? 'contact' : reading.category;
}
