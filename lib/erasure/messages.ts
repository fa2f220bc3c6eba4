import type { Bilingual } from '@/lib/language/languages';

export default {
  'refusal.reason-repeats': [
    'reason: it holds the text that is to be erased, and would keep it in the log.',
    'Die Begründung enthält den zu löschenden Text und würde ihn im Protokoll erhalten.',
  ],
  'erasure.title': ['Clean up the log', 'Protokoll bereinigen'],
  'erasure.retention': ['Retention of events', 'Aufbewahrung von Ereignissen'],
  'erasure.days': ['Days', 'Tage'],
  'erasure.daysHint': [
    'Leave it empty to keep events for ever.',
    'Leer lassen, um Ereignisse unbegrenzt aufzubewahren.',
  ],
  'erasure.kept': [
    '{days, plural, =0 {Events are kept for ever.} one {Events are erased after a day.} other {Events are erased after # days.}}',
    '{days, plural, =0 {Ereignisse werden unbegrenzt aufbewahrt.} one {Ereignisse werden nach einem Tag gelöscht.} other {Ereignisse werden nach # Tagen gelöscht.}}',
  ],
  'erasure.text': ['Text', 'Text'],
  'erasure.more': [
    'There are more: erase these, then search again.',
    'Es gibt weitere: Löschen Sie diese und suchen Sie erneut.',
  ],
  'erasure.excerpt': ['Excerpt', 'Auszug'],
  'erasure.erase': ['Erase', 'Löschen'],
  'erasure.reasonHint': [
    'It stays in the log for good, so name the request and not the person.',
    'Sie bleibt dauerhaft im Protokoll. Nennen Sie daher den Antrag, nicht die Person.',
  ],
  'refusal.erasure-restricted': [
    'An erasure has to reach everything, and some namespaces are hidden from you. Ask somebody who sees them all.',
    'Eine Löschung muss alles erreichen, und einige Namensräume sind für Sie verborgen. Bitten Sie jemanden, der alle sieht.',
  ],
  'erasure.search': ['Erase personal data', 'Personenbezogene Daten löschen'],
  'erasure.lead': [
    'Events, the audit trail and exports can quote people’s data. Search for a name, an address or a number; upper and lower case and the way it is encoded do not count.',
    'Ereignisse, das Protokoll und Exporte können Daten von Personen zitieren. Suchen Sie nach einem Namen, einer Adresse oder einer Nummer; Groß- und Kleinschreibung und die Kodierung zählen nicht.',
  ],
  'erasure.find': ['Find', 'Suchen'],
  'erasure.none': [
    'No event, audit entry or export holds this text.',
    'Kein Ereignis, kein Protokolleintrag und kein Export enthält diesen Text.',
  ],
  'erasure.intro': [
    'Erasing cannot be undone. Runs, lineage, findings and records stay. The chosen events lose their SQL, error messages and other free text.',
    'Löschen lässt sich nicht rückgängig machen. Läufe, Datenherkunft, Feststellungen und Einträge bleiben. Die gewählten Ereignisse verlieren SQL, Fehlermeldungen und anderen Freitext.',
  ],
  'erasure.trailIntro': [
    'In names and in the chosen audit entries, approved versions among them, the text is replaced by a placeholder.',
    'In Namen und in den gewählten Protokolleinträgen, auch in freigegebenen Fassungen, wird der Text durch einen Platzhalter ersetzt.',
  ],
  'erasure.setting': [
    'A setting needs this text. Change it there.',
    'Eine Einstellung braucht diesen Text. Ändern Sie sie dort.',
  ],
  'erasure.exports': ['Exports that hold the text', 'Exporte, die den Text enthalten'],
  'erasure.exportsLead': [
    'A signed file cannot be changed. Erasing ends its download links, and you can withdraw it.',
    'Eine signierte Datei lässt sich nicht ändern. Das Löschen beendet ihre Download-Links, und Sie können sie zurückziehen.',
  ],
  'erasure.done': [
    'Erased from {events, plural, one {# event} other {# events}} and {entries, plural, one {# audit entry} other {# audit entries}}.',
    'Aus {events, plural, one {# Ereignis} other {# Ereignissen}} und {entries, plural, one {# Protokolleintrag} other {# Protokolleinträgen}} gelöscht.',
  ],
  'erasure.copies': [
    'Copies in the data folder were erased from or deleted: {names}.',
    'Kopien im Datenordner wurden bereinigt oder entfernt: {names}.',
  ],
  'erasure.remaining': [
    'The text still stands in {events, plural, one {# event} other {# events}} and {entries, plural, one {# audit entry} other {# audit entries}}.',
    'Der Text steht noch in {events, plural, one {# Ereignis} other {# Ereignissen}} und {entries, plural, one {# Protokolleintrag} other {# Protokolleinträgen}}.',
  ],
} as const satisfies Record<string, Bilingual>;
