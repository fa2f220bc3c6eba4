import type { Bilingual } from '@/lib/language/languages';

export default {
  'deletion.title': ['Deletion concept', 'Löschkonzept'],
  'deletion.lead': [
    'What is deleted when and by whom, and the proof that it happens.',
    'Was wann und von wem gelöscht wird, und der Nachweis, dass es geschieht.',
  ],
  'deletion.intro': [
    'The deletion classes under Art. 5(1)(e), each with its last proof as of {time}. A completed run shows that the job ran, not what it deleted.',
    'Die Löschklassen nach Art. 5 Abs. 1 lit. e, jeweils mit dem letzten Nachweis zum Stand {time}. Ein abgeschlossener Lauf belegt, dass der Job lief, nicht, was er gelöscht hat.',
  ],
  'deletion.empty': [
    'Add a class for each period and its starting point, such as applications six months after the rejection.',
    'Legen Sie je Frist und Fristbeginn eine Löschklasse an, etwa Bewerbungen sechs Monate nach der Absage.',
  ],
  'deletion.add': ['Add a deletion class', 'Löschklasse anlegen'],
  'deletion.class': ['Deletion class', 'Löschklasse'],
  'deletion.noClass': ['In no deletion class', 'In keiner Löschklasse'],
  'deletion.withoutPeriod': ['The record has no period for it in', 'Im Verzeichnis ohne Frist bei'],
  'deletion.periodHint': ['Such as “6 months” or “10 years”.', 'Etwa „6 Monate“ oder „10 Jahre“.'],
  'deletion.law': ['Law or reason', 'Rechtsgrundlage oder Grund'],
  'deletion.job': ['Job that deletes', 'Löschjob'],
  'deletion.jobHint': ['Without one, a person confirms each time.', 'Ohne Job bestätigt jedes Mal eine Person.'],
  'deletion.every': ['Time between deletions', 'Abstand der Löschläufe'],
  'deletion.everyPeriod': ['interval: {period}', 'Abstand: {period}'],
  'deletion.method': ['How it is deleted', 'Wie gelöscht wird'],
  'deletion.byJob': ['By the job {job}', 'Durch den Job {job}'],
  'deletion.byPerson': ['By hand, with a confirmation', 'Von Hand, mit Bestätigung'],
  'deletion.proof': ['Last proof', 'Letzter Nachweis'],
  'deletion.noProof': ['No proof yet', 'Noch kein Nachweis'],
  'deletion.failed': ['The last run failed on {time}', 'Der letzte Lauf ist am {time} fehlgeschlagen'],
  'deletion.done': ['What was deleted', 'Was gelöscht wurde'],
  'proof.run': [
    'Run {runId}, completed {time}, event {eventId}',
    'Lauf {runId}, abgeschlossen am {time}, Ereignis {eventId}',
  ],
  'refusal.deletion-by-job': [
    'A job deletes this class, and only its runs count as proof.',
    'Diese Klasse löscht ein Job. Nur seine Läufe gelten als Nachweis.',
  ],
} as const satisfies Record<string, Bilingual>;
