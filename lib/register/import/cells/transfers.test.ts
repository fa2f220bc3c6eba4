import { expect, it } from 'vitest';
import { transfersIn } from './transfers';

const SHORT = { 'standard-clauses': 'scc', 'data-privacy-framework': 'dpf', 'binding-corporate-rules': 'bcr' };
const read = (cell, safeguards) =>
  transfersIn(cell, safeguards)
    .transfers?.map(({ country, mechanism }) => (mechanism ? `${country}:${SHORT[mechanism] ?? mechanism}` : country))
    .join(' ') ?? 'unknown';

it.each([
  ['Keines', '', ''],
  ['nein (Rechenzentrum Frankfurt)', '', ''],
  ['Datenübermittlung findet nicht statt und ist auch nicht geplant', '', ''],
  ['nur EU/EWR', '', ''],
  ['Irland', '', ''],
  ['La Réunion', '', ''],
  ['ja', '', 'unknown'],
  ['außerhalb der EU', 'SCC', 'unknown'],
  ['keine bekannt', '', 'unknown'],
  ['nein, aber geplant', '', 'unknown'],
  ['keine Übermittlung in die USA', '', 'unknown'],
  ['Nein (Support aus den USA möglich)', '', 'unknown'],
  ['Keine, außer USA', '', 'US'],
  ['Wolke AG (IT in der Schweiz)', '', 'CH'],
  ['IN, JP, BRA', '', 'IN JP BR'],
  ['Südkorea und Vereinigte Arabische Emirate', '', 'KR AE'],
  ['Tuerkei', '', 'TR'],
  ['Etats-Unis', 'Clauses contractuelles types (CCT)', 'US:scc'],
  ['Papua-Neuguinea', '', 'PG'],
  ['U.S.A.', 'EU-U.S. Data Privacy Framework', 'US:dpf'],
  ['Ja, Wolke Inc., USA (EU-US DPF)', '', 'US:dpf'],
  ['Indien (EU-SCC und UK Addendum)', '', 'IN:scc'],
  ['USA (DPF) und Indien (SCC)', '', 'US:dpf IN:scc'],
  ['USA: SCC; Indien: SCC ausstehend', '', 'US:scc IN'],
  ['USA, Indien', 'Data Privacy Framework', 'US:dpf IN'],
  ['USA, Indien', 'Indien: BCR; USA: SCC', 'US:scc IN:bcr'],
  ['USA\nIndien', 'SCC\nfehlt', 'US:scc IN'],
  ['USA', 'nicht DPF-zertifiziert, SCC abgeschlossen', 'US:scc'],
  ['USA', 'SCC (TIA fehlt)', 'US:scc'],
  ['USA', 'Art. 46 Abs. 2 lit. c DSGVO', 'US:scc'],
  ['USA', 'Privacy Shield', 'US'],
  ['USA (SCC)', 'SCC abgelaufen', 'US'],
  ['China', 'SCC (noch nicht unterschrieben)', 'CN'],
  ['China', 'SCC: nein', 'CN'],
  ['China', 'SCCs to be signed', 'CN'],
  ['China, ohne SCC', '', 'CN'],
  ['Keine SCC (China)', '', 'CN'],
  ['China', 'kein Angemessenheitsbeschluss', 'CN'],
  ['Schweiz', 'Angemessenheitsbeschluss', 'CH:adequacy'],
  ['nicht ausgeschlossen', '', 'unknown'],
  ['nicht geprüft', '', 'unknown'],
  ['Non exclu', '', 'unknown'],
  ['bis 2022 USA, seither nur Deutschland', '', 'unknown'],
  ['Atlanta, Georgia (SCC)', '', 'US:scc'],
  ['New Mexico, US (DPF)', '', 'US:dpf'],
  ['Schweiz und Indien: Angemessenheitsbeschluss bzw. SCC', '', 'CH IN'],
  ['weltweit', 'BCR', 'GLOBAL:bcr'],
])('%j with %j gives "%s"', (cell, safeguards, expected) => expect(read(cell, safeguards)).toBe(expected));
