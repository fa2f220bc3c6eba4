import type { Bilingual } from '@/lib/language/languages';

export default {
  'notFound.attachment': ['There is no such file.', 'Diese Datei gibt es nicht.'],
  'refusal.attachment-empty': ['The file is empty.', 'Die Datei ist leer.'],
  'refusal.attachment-owner': [
    'A file belongs to either an activity or a recipient.',
    'Eine Datei gehört entweder zu einer Tätigkeit oder zu einem Empfänger.',
  ],
  'refusal.attachment-date': [
    'An impact assessment needs the day on which it was concluded, which cannot be in the future.',
    'Eine Folgenabschätzung braucht den Tag ihres Abschlusses. Er kann nicht in der Zukunft liegen.',
  ],
  'refusal.attachment-changed': [
    'The stored file “{name}” is missing, or is not the one whose hash is in the log.',
    'Die gespeicherte Datei „{name}“ fehlt oder ist nicht die, deren Hashwert im Protokoll steht.',
  ],
  'attachments.title': ['Files', 'Dateien'],
  'attachments.add': ['Attach a file', 'Datei anhängen'],
  'attachments.intro': [
    'Up to {limit} MiB. Its hash goes into the log, and everybody who reads the register can download it.',
    'Bis {limit} MiB. Ihr Hashwert kommt ins Protokoll, und alle, die das Verzeichnis lesen, können sie herunterladen.',
  ],
  'attachments.removeIntro': [
    'The file is deleted. Its name and hash stay in the log.',
    'Die Datei wird gelöscht. Name und Hashwert bleiben im Protokoll.',
  ],
  'attachments.topic': ['What it is', 'Art'],
  'attachments.datedOn': ['Date of the document', 'Datum des Dokuments'],
  'attachment.contract': ['Art. 28 contract', 'Vertrag nach Art. 28'],
  'attachment.transfer-assessment': ['Transfer assessment', 'Bewertung der Übermittlung'],
  'attachment.assessment': ['Concluded impact assessment', 'Abgeschlossene Folgenabschätzung'],
  'attachment.measures': ['Measures', 'Maßnahmen'],
  'attachment.other': ['Other', 'Sonstiges'],
} as const satisfies Record<string, Bilingual>;
