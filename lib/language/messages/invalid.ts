import type { Bilingual } from '../languages';

/** What is wrong with one field. A schema can name one of these as its error. */
export const invalid = {
  'invalid.required': ['Fill this in.', 'Füllen Sie dieses Feld aus.'],
  'invalid.type': [
    'Give {type, select, number {a number} int {a whole number} string {a text} boolean {true or false} array {a list} object {an object} other {another kind of value}}.',
    'Geben Sie {type, select, number {eine Zahl} int {eine ganze Zahl} string {einen Text} boolean {true oder false} array {eine Liste} object {ein Objekt} other {eine andere Art von Wert}} an.',
  ],
  'invalid.small': [
    '{of, select, string {Use at least {limit} characters} array {Give at least {limit}} other {Enter {limit} or more}}.',
    '{of, select, string {Verwenden Sie mindestens {limit} Zeichen} array {Geben Sie mindestens {limit} an} other {Geben Sie {limit} oder mehr ein}}.',
  ],
  'invalid.large': [
    '{of, select, string {Use at most {limit} characters} array {Give at most {limit}} other {Enter {limit} or less}}.',
    '{of, select, string {Verwenden Sie höchstens {limit} Zeichen} array {Geben Sie höchstens {limit} an} other {Geben Sie {limit} oder weniger ein}}.',
  ],
  'invalid.format': [
    'Enter {format, select, email {an email address such as name@example.com} url {an address such as https://example.com} date {a date such as 2026-03-31} datetime {a time such as 2026-03-31T12:00:00Z} base64 {the content in base64} other {this in the expected form}}.',
    'Geben Sie {format, select, email {eine E-Mail-Adresse wie name@example.com} url {eine Adresse wie https://example.com} date {ein Datum wie 2026-03-31} datetime {eine Zeit wie 2026-03-31T12:00:00Z} base64 {den Inhalt in Base64} other {dies in der erwarteten Form}} ein.',
  ],
  'invalid.choice': ['Choose one of {allowed}.', 'Wählen Sie einen der Werte {allowed}.'],
  'invalid.unknown': ['There is no field {names}.', 'Ein Feld {names} gibt es nicht.'],
  'invalid.reference': ['This does not exist. Choose another.', 'Das gibt es nicht. Wählen Sie etwas anderes.'],
  'invalid.value': ['This value cannot be used here.', 'Dieser Wert ist hier nicht möglich.'],
  'invalid.stated': ['{cause}', '{cause}'],
  'invalid.date': ['Enter a date such as 2026-03-31.', 'Geben Sie ein Datum wie 2026-03-31 ein.'],
  'invalid.moment': [
    'Enter a date such as 2026-03-31, or a time such as 2026-03-31T12:00:00Z.',
    'Geben Sie ein Datum wie 2026-03-31 oder eine Zeit wie 2026-03-31T12:00:00Z ein.',
  ],
  'invalid.environment': [
    'Enter a name such as staging, in lower case.',
    'Geben Sie einen Namen wie staging ein, in Kleinbuchstaben.',
  ],
  'invalid.credentials': ['Leave credentials out of the address.', 'Lassen Sie Zugangsdaten aus der Adresse weg.'],
  'invalid.repository': [
    'Enter an https or ssh URL, or an absolute path.',
    'Geben Sie eine https- oder ssh-URL oder einen absoluten Pfad ein.',
  ],
  'invalid.dataset': [
    'Enter NAMESPACE/NAME, such as https://crm.example.com/contacts.',
    'Geben Sie NAMENSRAUM/NAME ein, etwa https://crm.example.com/contacts.',
  ],
  'invalid.fields': ['Correct the marked fields.', 'Korrigieren Sie die markierten Felder.'],
} as const satisfies Record<string, Bilingual>;
