import type { Bilingual } from '@/lib/language/languages';

export default {
  'refusal.not-object': ['{field} must be a JSON object.', '{field} muss ein JSON-Objekt sein.'],
  'refusal.not-text': [
    '{field} must be a string that is not empty.',
    '{field} muss eine nicht leere Zeichenkette sein.',
  ],
  'refusal.json': ['This is not valid JSON: {cause}', 'Das ist kein gültiges JSON: {cause}'],
  'refusal.event-time': [
    'eventTime must be an ISO 8601 time, not {value}.',
    'eventTime muss eine Zeit nach ISO 8601 sein, nicht {value}.',
  ],
  'refusal.array-not-event': [
    'This is an array, not an event. Send several events to /api/v1/lineage/batch.',
    'Das ist ein Array, kein Ereignis. Senden Sie mehrere Ereignisse an /api/v1/lineage/batch.',
  ],
  'refusal.not-event': ['An event must be a JSON object.', 'Ein Ereignis muss ein JSON-Objekt sein.'],
  'refusal.cut-off': [
    'This is not valid JSON: the event breaks off before its closing brace.',
    'Das ist kein gültiges JSON: Das Ereignis bricht vor der schließenden Klammer ab.',
  ],
  'refusal.array-unclosed': [
    'The array that starts here is never closed. The file may have been cut off.',
    'Das hier beginnende Array wird nicht geschlossen. Die Datei ist womöglich abgeschnitten.',
  ],
  'refusal.batch-broken': [
    'The batch is not valid JSON at byte {position}.',
    'Der Stapel ist bei Byte {position} kein gültiges JSON.',
  ],
  'refusal.batch-not-array': [
    'A batch must be a JSON array of events.',
    'Ein Stapel muss ein JSON-Array von Ereignissen sein.',
  ],
  'refusal.event-too-large': [
    'The event is larger than the limit of {limit} MiB.',
    'Das Ereignis ist größer als die Grenze von {limit} MiB.',
  ],
  'refusal.too-many-events': [
    'The batch holds more than the limit of {limit, number} events.',
    'Der Stapel enthält mehr als die erlaubten {limit, number} Ereignisse.',
  ],
  'refusal.too-deep': [
    'The JSON is nested deeper than the limit of {limit} levels.',
    'Das JSON ist tiefer verschachtelt als die erlaubten {limit} Ebenen.',
  ],
} as const satisfies Record<string, Bilingual>;
