import type { Words } from './words';

/** The words for whom or what a table, a nested field or a column is about. */
export const NOUNS = {
  person: [
    `person people individual customer client user enduser member contact lead prospect subscriber employee staff worker
    applicant candidate patient student pupil guest visitor passenger traveler traveller attendee participant respondent
    shopper buyer consumer donor volunteer resident citizen driver player learner borrower policyholder insured claimant
    beneficiary dependent spouse guardian freelancer contractor registrant invitee profile personnel teammate`,
    `kunde kundin nutzer benutzer anwender mitglied kontakt interessent abonnent mitarbeiter mitarbeitende beschaeftigte
    arbeitnehmer angestellte personal bewerber kandidat bewerbung schueler studierende gast gaeste besucher teilnehmer kaeufer
    spender mieter bewohner buerger fahrer versicherte versicherungsnehmer antragsteller debitor klient ehepartner
    auszubildende azubi privatperson`,
    'cust usr emp kd pers vn pat kna',
  ],
  /** People by the part that they play in a record. */
  role: [
    `author owner assignee requester requestor submitter reporter creator editor sender recipient receiver agent manager
    supervisor admin reviewer approver recruiter interviewer organizer organiser signer signatory payer payee holder
    caller consignee addressee collaborator follower commenter committer actor inviter purchaser teacher doctor
    physician salesrep salesperson representative technician contactperson nextofkin
    assistant emergencycontact createdby updatedby modifiedby assignedto`,
    `ansprechpartner ansprechperson kontaktperson absender empfaenger autor verfasser ersteller bearbeiter sachbearbeiter
    vorgesetzte verantwortliche leiter inhaber eigentuemer besteller betreuer berater verkaeufer pruefer bediener arzt hausarzt
    zeuge buerge erziehungsberechtigte geschaeftsfuehrer vertreter notfallkontakt melder zahler erstelltvon geaendertvon angelegtvon
    genehmigtvon bearbeitetvon freigegebenvon`,
  ],
  /** These lead to a person's name or address, and to nothing else: `shipping_name`, but not `shipping_id`. */
  destination: [
    `billing shipping mailing delivery home billto shipto soldto invoiceto residential dropoff`,
    'liefer rechnungs privat zustell',
    'ship bill',
  ],
  message: [
    'message ticket conversation chat thread reply review feedback complaint inquiry enquiry case call voicemail',
    'nachricht anfrage beschwerde anruf gespraech korrespondenz',
    'msg',
  ],
  card: ['card paymentmethod paymentinstrument paymentsource mandate wallet', 'karte zahlungsmittel mandat'],
  /** What people do or have. It carries their details, but its own name and number are not theirs. */
  record: [
    `order invoice payment transaction charge refund dispute payout checkout cart purchase receipt subscription booking
    reservation appointment shipment return claim contract session visit event log activity click pageview signup
    registration response submission answer invitation invite device trip ride donation loan enrollment enrolment
    membership identity verification payroll timesheet`,
    `bestellung auftrag auftraege rechnung zahlung buchung reservierung termin sendung lieferung retoure vertrag
    vertraege sitzung besuch anmeldung schaden geraet spende abrechnung fahrt meldung protokoll`,
  ],
  thing: [
    `product item article variant catalog catalogue category brand plan price coupon discount promotion campaign
    template list segment audience tag label group team role permission project task job pipeline stage step workflow
    rule policy file folder document attachment page post form field question survey report dashboard chart metric
    table column schema model feature experiment app application integration provider connection channel queue topic
    repository repo package method option currency tax rate deal opportunity course asset browser os platform source
    supplier vendor carrier bank plugin theme macro trigger view board sprint issue release build sales revenue
    inventory stock budget forecast summary statistics stats aggregate domain workspace space room collection`,
    `produkt artikel ware material kategorie marke preis tarif rabatt gutschein kampagne aktion vorlage liste gruppe
    rolle projekt aufgabe datei dokument seite formular frage umfrage bericht tabelle spalte modell kanal waehrung
    steuer kurs lieferant kreditor kostenstelle umsatz bestand statistik kennzahl stelle position sparte herkunft
    ursprung`,
    'sku utm kpi agg mara vbap ekpo',
  ],
  /** What has an address, a telephone or an account of its own without being a person. */
  site: [
    `warehouse store shop branch office facility plant factory site depot venue hotel restaurant airport station port
    company organization organisation business merchant manufacturer headquarters school hospital host server node
    cluster instance container pod database service gateway router switch proxy network subnet interface printer machine
    sensor bin datacenter ledger geography weather`,
    `lager filiale niederlassung standort werk betrieb betriebsstaette firma firmen unternehmen gesellschaft hersteller
    behoerde finanzamt schule gebaeude maschine anlage drucker netzwerk datenbank sachkonto sachkonten hauptbuch
    kontenplan haltestelle wetter`,
    'org hq db vm smtp dns vpc gl',
  ],
} satisfies Record<string, Words>;
