import type { Bilingual } from '@/lib/language/languages';

export default {
  'warning.dataset-malformed': [
    '{path} is not a dataset with a namespace and a name, so it is not linked.',
    '{path} ist kein Datenbestand mit Namensraum und Namen und wird nicht verknüpft.',
  ],
  'warning.dataset-near-miss': [
    'The dataset “{name}” in “{namespace}” is new, and nearly matches “{known}”. They are kept apart.',
    'Der Datenbestand „{name}“ in „{namespace}“ ist neu und ähnelt „{known}“. Beide bleiben getrennt.',
  ],
  'warning.event-type-unknown': [
    'eventType {value} is not in the standard and is read as OTHER.',
    'eventType {value} steht nicht im Standard und wird als OTHER gelesen.',
  ],
  'warning.facet-malformed': [
    '{facet} is malformed. It is stored, but what cannot be read is ignored: {cause}',
    '{facet} ist fehlerhaft. Es wird gespeichert, Unlesbares bleibt unberücksichtigt: {cause}',
  ],
  'warning.legal-basis-invalid': [
    '“{value}” is not one of the six legal bases of Art. 6(1). It is kept as sent.',
    '„{value}“ ist keine der sechs Rechtsgrundlagen nach Art. 6 Abs. 1. Der Wert bleibt wie gesendet.',
  ],
  'warning.namespace-near-miss': [
    'The namespace “{namespace}” nearly matches the known “{known}”. They are kept apart.',
    'Der Namensraum „{namespace}“ ähnelt dem bekannten „{known}“. Beide bleiben getrennt.',
  ],
  'warning.namespace-no-scheme': [
    'The dataset namespace “{namespace}” has no scheme such as s3://, so other emitters’ datasets may not link to it.',
    'Der Namensraum „{namespace}“ hat kein Schema wie s3://. Datenbestände anderer Sender lassen sich womöglich nicht damit verknüpfen.',
  ],
  'warning.not-utf8': [
    'The event is not valid UTF-8. Its bytes are kept, but names may show wrongly.',
    'Das Ereignis ist kein gültiges UTF-8. Die Bytes bleiben erhalten, Namen erscheinen womöglich falsch.',
  ],
  'warning.producer-missing': ['producer is missing.', 'producer fehlt.'],
  'warning.projection-failed': [
    'The event is stored, but a fault kept it from being linked. “nachweis rebuild” tries again.',
    'Das Ereignis ist gespeichert, ließ sich wegen eines Fehlers aber nicht verknüpfen. „nachweis rebuild“ versucht es erneut.',
  ],
  'warning.run-id-not-uuid': ['run.runId is not a UUID.', 'run.runId ist keine UUID.'],
  'warning.time-without-zone': [
    'eventTime has no time zone and is taken as UTC.',
    'eventTime hat keine Zeitzone und gilt als UTC.',
  ],
  'sources.lead': [
    'Who is sending events, when last, and what was refused.',
    'Wer Ereignisse sendet, wann zuletzt, und was abgelehnt wurde.',
  ],
  'sources.empty': [
    'Nobody has sent anything yet. An engineer or an admin connects the first emitter here.',
    'Noch hat niemand etwas gesendet. Technik oder Administration binden hier das erste System an.',
  ],
  'sources.stored': ['Stored', 'Gespeichert'],
  'sources.duplicates': ['Repeats', 'Wiederholungen'],
  'sources.warned': ['With warnings', 'Mit Warnungen'],
  'sources.refused': ['Refused', 'Abgelehnt'],
  'sources.warnings': ['Warnings', 'Warnungen'],
  'sources.refusals': ['Latest refusals', 'Letzte Ablehnungen'],
  'sources.times': [
    '{count, plural, one {Once} other {# times, last}} on {time}',
    '{count, plural, one {Einmal} other {#-mal, zuletzt}} am {time}',
  ],
  'sources.lastHeard': ['Last heard {time}', 'Zuletzt am {time}'],
  'sources.silent': ['Has sent nothing yet', 'Hat noch nichts gesendet'],
  'sources.other': [
    '{id, select, import {Imported files} declared {Declared flows} snowflake {Snowflake exports} databricks {Databricks exports} marquez {Marquez} connector {A removed connector} other {Senders without a valid key}}',
    '{id, select, import {Importierte Dateien} declared {Angegebene Flüsse} snowflake {Snowflake-Exporte} databricks {Databricks-Exporte} marquez {Marquez} connector {Ein entfernter Konnektor} other {Absender ohne gültigen Schlüssel}}',
  ],
  'sources.senders': ['Senders', 'Absender'],
  'refusal.unreadable': [
    'The file cannot be read beyond this point: {cause}',
    'Die Datei lässt sich ab hier nicht lesen: {cause}',
  ],
  'refusal.overloaded': [
    'The server is busy and stored nothing from this request. Send it again shortly.',
    'Der Server ist ausgelastet und hat aus dieser Anfrage nichts gespeichert. Senden Sie sie gleich noch einmal.',
  ],
  'refusal.fold-everything': [
    'name: The pattern needs a word besides its stars, or it would make everything one.',
    'name: Das Muster braucht außer Sternen ein Wort, sonst würde alles eins.',
  ],
  'warning.time-in-future': [
    'eventTime lies in the future. The event is kept, and counts from when it arrived. Check the sender’s clock and time zone.',
    'eventTime liegt in der Zukunft. Das Ereignis wird aufbewahrt und zählt ab seinem Eingang. Prüfen Sie Uhr und Zeitzone des Senders.',
  ],
} as const satisfies Record<string, Bilingual>;
