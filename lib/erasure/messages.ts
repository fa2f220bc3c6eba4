import type { Bilingual } from '@/lib/language/languages';

export default {
  'refusal.reason-repeats': [
    'reason: it holds the text that is to be erased, and would keep it in the log.',
    'Die Begründung enthält den zu löschenden Text und würde ihn im Protokoll erhalten.',
  ],
  'erasure.title': ['Erasure', 'Löschung'],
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
  'erasure.search': ['Erase personal data from events', 'Personenbezogene Daten aus Ereignissen löschen'],
  'erasure.lead': [
    'SQL and error messages can quote people’s data. Search for a name, an address or a number.',
    'SQL und Fehlermeldungen können Daten von Personen zitieren. Suchen Sie nach einem Namen, einer Adresse oder einer Nummer.',
  ],
  'erasure.text': ['Text', 'Text'],
  'erasure.find': ['Find events', 'Ereignisse finden'],
  'erasure.none': ['No event holds this text.', 'Kein Ereignis enthält diesen Text.'],
  'erasure.more': [
    'There are more: erase these, then search again.',
    'Es gibt weitere: Löschen Sie diese und suchen Sie erneut.',
  ],
  'erasure.excerpt': ['Excerpt', 'Auszug'],
  'erasure.erase': ['Erase', 'Löschen'],
  'erasure.intro': [
    'Erasing cannot be undone. Runs, lineage, findings and approved records stay; SQL, error messages and other free text go.',
    'Löschen lässt sich nicht rückgängig machen. Läufe, Datenherkunft, Feststellungen und freigegebene Einträge bleiben; SQL, Fehlermeldungen und anderer Freitext entfallen.',
  ],
  'erasure.reasonHint': [
    'It stays in the log for good, so name the request and not the person.',
    'Sie bleibt dauerhaft im Protokoll. Nennen Sie daher den Antrag, nicht die Person.',
  ],
  'erasure.done': [
    '{count, plural, one {# event was} other {# events were}} erased.',
    '{count, plural, one {# Ereignis wurde} other {# Ereignisse wurden}} gelöscht.',
  ],
  'refusal.erasure-restricted': [
    'An erasure has to reach everything, and some namespaces are hidden from you. Ask somebody who sees them all.',
    'Eine Löschung muss alles erreichen, und einige Namensräume sind für Sie verborgen. Bitten Sie jemanden, der alle sieht.',
  ],
} as const satisfies Record<string, Bilingual>;
