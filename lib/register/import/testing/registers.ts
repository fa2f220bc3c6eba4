export const OFFICE = [
  'Verzeichnis der Musterland GmbH',
  'Verantwortlicher: Musterland GmbH, Beispielweg 1, 12345 Musterstadt\nDSB: Erika Muster, dsb@example.com',
  '',
  'Nr.|Bezeichnung|Abteilung|Rolle|Auftraggeber|Zweck|Rechtsgrundlage|Betroffene|Datenarten|Besondere Kategorien|Empfänger||Auftragsverarbeiter|AVV vom|Drittland|Garantien|Löschfrist|TOM|Software|DSFA|Eingeführt am|Ansprechpartner|Ablage',
  '||||||||||intern|extern',
  '1|Löhne|Personal|Verantwortlicher||Abrechnung\nMeldungen|Art. 6 I b\nArt. 6 I c, § 28a SGB IV; Art. 9 II b|Mitarbeiter/innen|Bankdaten, Konfession|Ja, Religion|Buchhaltung|Finanzamt|Lohnwerk GmbH|12.03.2024|nein||10 Jahre|Backup|DATEV|abgeschlossen am 02.05.2024|01.02.2019|Frau Beispiel|Ordner 7',
  '2|Versand|Lager|||Lieferung|Vertrag|Kundinnen und Kunden|Liefer- und Rechnungsadresse|nein||Wolke, Inc.|||Wolke (USA)|SCC fehlt|n/a|-|Datev|nein|03/04/2020',
  '3|Hosting|IT|Auftragsverarbeiter|Kunde AG, Weg 2, 12345 Ort|Betrieb des Shops|Art. 28|Käufer|Bestellungen||||||keine||Vertragsende|Firewall',
  'Stand: 01.12.2026',
];

export const ICO = [
  'Controller',
  'Name and contact details||Data Protection Officer',
  'Name|Example Ltd|Name|Jo Example',
  'Address|1 High Street|Email|dpo@example.com',
  'Email',
  'Telephone',
  '',
  'Article 30 Record of Processing Activities||||||Privacy Notices',
  'Business function|Purpose of processing|Categories of individuals|Categories of personal data|Categories of recipients|Retention schedule (if possible)|Article 6 lawful basis for processing personal data',
  'Finance|Payroll|Employees|Contact details|Tax office|5 years|Article 6(1)(c) - legal obligation',
  'Finance|Payroll|Pensioners|Pension details|Tax office|75 years|Article 6(1)(c) - legal obligation',
  'Sales|Direct marketing|Customers|Contact details|N/A|2 years|Article 6(1)(a) - consent',
];

export const BY_COLUMN = [
  'Unsere Verarbeitungen',
  'Angabe|Erläuterung|Kantine|Parkplatz',
  'Zweck|Wozu?|Essen abrechnen|Plätze vergeben',
  'Rechtsgrundlage|Welcher Buchstabe?|Art. 6 Abs. 1 lit. b|Art. 6 Abs. 1 lit. f',
  'Betroffene|Wer?|Beschäftigte|Gäste',
  'Drittland|Wohin?|nein|Japan',
  'Kostenstelle||4711|4712',
];

export const cnilForm = (name, filled = true) =>
  [
    ['Modèle de fiche de registre à compléter'],
    ['Description  du traitement'],
    ['Nom du traitement', name],
    ['N° / RÉF', 'ref-001'],
    ['Date de création du traitement', '03/04/2019'],
    ['Acteurs', 'Nom', 'Adresse', 'Code Postal', 'Ville', 'Pays', 'Téléphone', 'Adresse mél'],
    ['Responsable du traitement', 'Exemple SA', '2 rue Haute', '69001', 'Lyon', '', '', 'info@example.com'],
    ['Finalité(s) du traitement effectué'],
    ['Finalité principale', `Gérer ${name}`],
    ['Catégories de données personnelles concernées', 'Description', '', '', 'Durée de conservation'],
    ['État civil, identité…', 'Nom, prénom', '', '', '5 ans'],
    ['Données sensibles', 'Description', '', '', 'Durée de conservation'],
    ['Données concernant la santé', 'Arrêts de travail'],
    ['Données génétiques'],
    ['Catégories de personnes concernées', 'Description', '', '', 'Précisions'],
    ['Catégorie de personnes 1', 'Salariés'],
    ['Catégorie de personnes 2', 'Sélectionnez un élément dans cette liste ►'],
    ['Transferts hors UE', 'Destinataire', 'Pays', 'Type de Garanties'],
    ['Organisme destinataire 1', 'Acme', 'Inde', 'Clauses contractuelles types'],
  ].map((row, at) => {
    const own = filled || [1, 3, 5, 7, 9, 11, 14, 16, 17].includes(at) ? row : row.slice(0, 1);
    return [...own, ...Array(9 - own.length).fill(''), at < 8 ? '► Données personnelles' : ''];
  });

export const DSK_COVER = [
  'Verzeichnis von Verarbeitungstätigkeiten|Vorblatt',
  'Angaben zum Verantwortlichen',
  'Name|Musterland GmbH',
  'Straße|Beispielweg 1',
  'Postleitzahl|12345',
  'Ort|Musterstadt',
  'Angaben zur Person des Datenschutzbeauftragten',
  'Name, Vorname|Muster, Erika',
  'E-Mail-Adresse|dsb@example.com',
];

export const dskForm = (name, abroad) => [
  `Verarbeitungstätigkeit:|Benennung: ${name}|lfd. Nr.: 7`,
  'Datum der Einführung:|01.03.2020|Datum der letzten Änderung:|05.06.2024',
  'Verantwortliche Fachabteilung\nAnsprechpartner\nTelefon|Personal\nFrau Beispiel\n0123 456',
  `Zwecke der Verarbeitung (Art. 30 Abs. 1 S. 2 lit b)|${name} durchführen`,
  'Beschreibung der Kategorien betroffener Personen (Art. 30 Abs. 1 S. 2 lit. c)|☒ Beschäftigte ☐ Kunden',
  '|☐ Patienten',
  '|☒ Sonstige: Praktikanten',
  'Beschreibung der Kategorien von personenbezogenen Daten|☒ Kontaktdaten\nBesondere Kategorien personenbezogener Daten (Art. 9):\n☒ Gesundheitsdaten',
  'Kategorien von Empfängern, gegenüber denen die Daten offen gelegt werden|☒ intern (Zugriffsberechtigte)|Betriebsrat',
  '|☐ extern',
  `ggf. Übermittlungen an ein Drittland oder an eine internationale Organisation|${abroad ? '☐' : '☒'} Datenübermittlung findet nicht statt und ist auch nicht geplant`,
  `|${abroad ? `☒ Datenübermittlung findet wie folgt statt: ${abroad}` : '☐ Datenübermittlung findet wie folgt statt:'}`,
  'Fristen für die Löschung der verschiedenen Datenkategorien',
  '3 Jahre',
  'Technische und organisatorische Maßnahmen|x|Virenschutz',
  '||Verschlüsselung',
];
