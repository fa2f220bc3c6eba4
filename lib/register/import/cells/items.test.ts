import { expect, it } from 'vitest';
import { itemsIn } from './items';

it.each([
  ['data', 'Stamm-, Kontakt- und Bankdaten, Foto', 'Stamm-, Kontakt- und Bankdaten|Foto'],
  ['data', 'Kundenname, -anschrift, Umsatz', 'Kundenname, -anschrift|Umsatz'],
  ['data', 'Stammdaten, z. B. Vorname, Titel; Foto', 'Stammdaten, z. B. Vorname, Titel|Foto'],
  ['data', 'Gerät (Typ; Nummer, Alter), Fehler', 'Gerät (Typ; Nummer, Alter)|Fehler'],
  ['data', '• Foto\n• Lebenslauf,\n- Zeugnis', 'Foto|Lebenslauf|Zeugnis'],
  ['data', '1) Foto\n2) Zeugnis', 'Foto|Zeugnis'],
  ['data', 'Tax, social security and ID numbers', 'Tax, social security and ID numbers'],
  ['recipient', 'Wolke, Inc., Regen S.A., Schnee, LLC', 'Wolke, Inc.|Regen S.A.|Schnee, LLC'],
  ['recipient', 'Rot & Partner, Bad Homburg, Zollamt', 'Rot & Partner, Bad Homburg|Zollamt'],
  ['recipient', 'Blau eG, Ringweg 4, 90429 Nürnberg, Bank', 'Blau eG, Ringweg 4, 90429 Nürnberg|Bank'],
  ['recipient', 'Wolke Ltd., Dublin, Irland, Pflegeheim', 'Wolke Ltd., Dublin, Irland|Pflegeheim'],
  ['recipient', 'Behörden, soweit vorgeschrieben, IT, HR', 'Behörden, soweit vorgeschrieben|IT|HR'],
  ['subject', 'Kunden und Mitarbeiter', 'Kunden|Mitarbeiter'],
  ['subject', 'Patientinnen und Patienten, Gäste', 'Patientinnen und Patienten|Gäste'],
  ['subject', 'Mitarbeiter von Kunden und Lieferanten', 'Mitarbeiter von Kunden und Lieferanten'],
  ['subject', 'Current and former employees', 'Current and former employees'],
  ['subject', 'Personen, die das Gelände betreten', 'Personen, die das Gelände betreten'],
  ['recipient', 'Rot, Grün & Partner mbB, Köln', 'Rot, Grün & Partner mbB, Köln'],
  ['recipient', 'Zollamt, Grün & Partner', 'Zollamt|Grün & Partner'],
  ['subject', 'Kontakte bei Kunden, Lieferanten und Behörden', 'Kontakte bei Kunden, Lieferanten und Behörden'],
  ['measure', 'backup, Sperre nach 2,5 Minuten', 'Backup|Sperre nach 2,5 Minuten'],
])('cuts the %s cell %j', (kind, cell, items) => expect(itemsIn(cell, kind)).toEqual(items.split('|')));
