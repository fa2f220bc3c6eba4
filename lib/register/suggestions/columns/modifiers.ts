import type { Words } from './words';

/** The words that change, or do not change, what the words beside them mean. */
export const MODIFIERS = {
  /** They leave the meaning as it is: `primary_email_value` is an email address. */
  filler: [
    `value text string raw data info information detail attribute property properties trait metadata meta custom
    customfields mergefields fields payload record result entry primary secondary main default other alternate
    alternative additional extra preferred current previous old new original normalized normalised formatted canonical
    masked hashed hash encrypted plain full short long first last middle given family work private national extension
    international local iso alpha digits url uri path html content geo external unique of the and or from to
    dim fct fact stg staging src int base tbl tmp history snapshot archive export import master latest all clean part`,
    `wert daten angabe stamm stammdaten haupt neu alt aktuell letzte dienstlich geschaeftlich abweichend zusatz
    historie archiv inhalt brutto netto gesamt jahres monats`,
    'c v ext val txt md sha attr props abw der des natuerl csv tsv json jsonl ndjson parquet avro orc xlsx gz',
  ],
  key: ['id uuid guid uid identifier', 'kennung'],
  number: ['number code', 'nummer', 'nr no num nbr cd'],
  time: [
    'date time timestamp datetime day month year since until',
    'datum zeit zeitpunkt zeitstempel monat jahr seit',
    'at on am ts dt dat',
  ],
  /** `email_status` is no email address, while `disability_status` is still about health. */
  state: [
    'status type kind flag level class indicator reason description amount',
    'art typ kennzeichen stufe grad grund merkmal beschreibung bezeichnung betrag zugehoerigkeit',
    'kz',
  ],
  flag: ['', '', 'is has ist hat'],
  /** A column that ends in one of these counts, configures or describes something. */
  technical: [
    `count total sum average ratio percent percentage length size width height limit quota enabled disabled verified
    valid validity required visible visibility format pattern regex version setting config configuration preference
    mode frequency interval duration timeout error check index key token link href self prefix suffix range sent open
    bounce subscribe unsubscribe optin optout notification alert marketing confirmation change reset strength
    cost fee color colour icon match score weight sort filter support emailclient clientid clientsecret useragentfamily
    hostname filename webaddress mimetype zipfile`,
    `anzahl summe quote anteil durchschnitt laenge groesse fehler pruefung einstellung versand kosten gebuehr pflicht
    bestaetigt aktiv gueltig gesperrt erlaubt schluessel`,
    'cnt qty pct avg anz',
  ],
  /** A column that starts with one of these is a switch or a total, whatever follows. */
  switch: [
    '',
    '',
    `can allow allows enable disable show hide use require requires send notify receive accepts accept include should
    verify collect max min numberof`,
  ],
  /** What follows one of these in a table's name is only how it is grouped. */
  grouping: ['', '', 'by per je pro nach'],
} satisfies Record<string, Words>;
