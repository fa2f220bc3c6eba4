import type { Bilingual } from '@/lib/language/languages';

export default {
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
  'refusal.field': ['{field}: {cause}', '{field}: {cause}'],
  'refusal.missing': ['{field} is missing.', '{field} fehlt.'],
  'refusal.reference': [
    '{field} names something that does not exist.',
    '{field} verweist auf etwas, das es nicht gibt.',
  ],
  'refusal.choice': [
    '{field}: “{value}” is not one of {allowed}.',
    '{field}: „{value}“ ist keiner der Werte {allowed}.',
  ],
  'refusal.cursor': ['cursor is not one that this list gave out.', 'cursor stammt nicht aus dieser Liste.'],
  'refusal.body-too-large': [
    'The body is larger than the limit of {limit} MiB.',
    'Der Inhalt ist größer als die Grenze von {limit} MiB.',
  ],
  'refusal.encoding': [
    'Content-Encoding “{encoding}” is not supported. Use gzip or none.',
    'Content-Encoding „{encoding}“ wird nicht unterstützt. Verwenden Sie gzip oder keines.',
  ],
  'refusal.gzip': ['The body is not valid gzip: {cause}', 'Der Inhalt ist kein gültiges gzip: {cause}'],
  'refusal.hung-up': [
    'The connection ended before the whole body had arrived. Nothing of it was stored.',
    'Die Verbindung endete, bevor der ganze Inhalt angekommen war. Nichts davon wurde gespeichert.',
  ],
  'refusal.fault': [
    'Something went wrong on our side. The server’s log has the cause.',
    'Auf unserer Seite ist etwas schiefgegangen. Die Ursache steht im Serverprotokoll.',
  ],
  'refusal.method': ['This route takes {allowed}.', 'Diese Route erlaubt {allowed}.'],
  'refusal.namespace': [
    'job.namespace: this key may not send for “{namespace}”, only for {allowed}.',
    'job.namespace: Dieser Schlüssel darf nicht für „{namespace}“ senden, nur für {allowed}.',
  ],
  'refusal.cross-site': [
    'A change must come from a page of this app, or carry an API key.',
    'Eine Änderung muss von einer Seite dieser Anwendung kommen oder einen API-Schlüssel tragen.',
  ],
  'refusal.retired': [
    'The activity is retired. Start a new draft of it first.',
    'Die Tätigkeit ist beendet. Beginnen Sie zuerst einen neuen Entwurf.',
  ],
  'refusal.never-approved': [
    'This activity has no approved version in force.',
    'Für diese Tätigkeit gilt keine freigegebene Fassung.',
  ],
  'refusal.import-encoding': [
    'The file is not valid {encoding} throughout. Save it as UTF-8, or choose its encoding.',
    'Die Datei ist nicht durchgehend gültiges {encoding}. Speichern Sie sie als UTF-8, oder wählen Sie ihre Kodierung.',
  ],
  'notFound.page': ['There is no such page.', 'Diese Seite gibt es nicht.'],
  'notFound.route': [
    'There is no such route. See /api/v1/openapi.json.',
    'Diese Route gibt es nicht. Siehe /api/v1/openapi.json.',
  ],
  'notFound.activity': [
    'There is no such activity, or there was none at that date.',
    'Diese Tätigkeit gibt es nicht, oder es gab sie zu diesem Datum nicht.',
  ],
  'notFound.entity': ['There is no such legal entity.', 'Diese Gesellschaft gibt es nicht.'],
  'notFound.entry': ['There is no such catalogue entry.', 'Diesen Katalogeintrag gibt es nicht.'],
  'notFound.rule': ['There is no such rule.', 'Diese Regel gibt es nicht.'],
  'notFound.alias': ['There is no such alias.', 'Diese Zuordnung gibt es nicht.'],
  'notFound.key': ['There is no such key.', 'Diesen Schlüssel gibt es nicht.'],
  'notFound.certificate': [
    'There is no certificate yet. It is made with the first PDF.',
    'Es gibt noch kein Zertifikat. Es entsteht mit dem ersten PDF.',
  ],
  'refusal.erased': [
    'This event was erased. The audit trail says when and why.',
    'Dieses Ereignis wurde gelöscht. Wann und warum, steht im Protokoll.',
  ],
  'refusal.other-secret': [
    'A stored secret cannot be decrypted: NACHWEIS_SECRET or secret.key is not the one that it was stored with.',
    'Ein gespeichertes Geheimnis lässt sich nicht entschlüsseln: NACHWEIS_SECRET oder secret.key ist nicht mehr dasselbe.',
  ],
  'refusal.storage': [
    'The database cannot be written at present; its disk may be full. Try again later.',
    'Die Datenbank lässt sich derzeit nicht beschreiben; womöglich ist der Speicher voll. Versuchen Sie es später erneut.',
  ],
  'refusal.rebuilding': [
    'The stored events are being read again, so the lineage is incomplete. Try again when that has ended.',
    'Die gespeicherten Ereignisse werden neu gelesen, die Datenherkunft ist daher unvollständig. Versuchen Sie es danach noch einmal.',
  ],
} as const satisfies Record<string, Bilingual>;
