import type { Bilingual } from '@/lib/language/languages';

export default {
  'inbox.jobs': ['Jobs', 'Jobs'],
  'inbox.jobs.lead': [
    'These jobs report no purpose; the gravest come first. Assign each group to an activity, write a rule, or rule it out of scope.',
    'Diese Jobs melden keinen Zweck; die heikelsten stehen oben. Ordnen Sie jede Gruppe einer Tätigkeit zu, schreiben Sie eine Regel oder nehmen Sie sie aus.',
  ],
  'inbox.jobs.empty': [
    'No job is waiting. New jobs that report no purpose will appear here.',
    'Kein Job wartet. Neue Jobs ohne Zweck erscheinen hier.',
  ],
  'inbox.suggestions': ['Suggestions', 'Vorschläge'],
  'inbox.suggestions.lead': [
    'Datasets that may hold personal data, judging by their tables’ and columns’ names, their tags and what lies upstream. Nothing counts until you accept it, and you are asked only once.',
    'Datenbestände, die nach ihren Tabellen- und Spaltennamen, ihren Tags oder ihrer Herkunft personenbezogene Daten enthalten könnten. Nichts zählt, bevor Sie es annehmen, und Sie werden nur einmal gefragt.',
  ],
  'inbox.suggestions.empty': ['There are no open suggestions.', 'Es gibt keine offenen Vorschläge.'],
  'inbox.rules': ['Rules', 'Regeln'],
  'inbox.rules.lead': [
    'Rules apply to past and future events. The first that fits decides, unless a person or the job itself says otherwise.',
    'Regeln gelten für frühere und künftige Ereignisse. Die erste passende entscheidet, sofern nicht eine Person oder der Job selbst etwas anderes sagt.',
  ],
  'inbox.rules.empty': [
    'There are no rules yet. Write one here, or from a group of jobs.',
    'Es gibt noch keine Regeln. Schreiben Sie eine hier oder bei einer Gruppe von Jobs.',
  ],
  'inbox.purposes': ['Purposes', 'Zwecke'],
  'inbox.purposes.lead': [
    'Each purpose that a job reports makes an activity of its own, unless you lead it to another.',
    'Jeder gemeldete Zweck ergibt eine eigene Tätigkeit, sofern Sie ihn keiner anderen zuordnen.',
  ],
  'inbox.purposes.empty': ['No job has reported a purpose yet.', 'Noch hat kein Job einen Zweck gemeldet.'],
  'inbox.excluded': ['Out of scope', 'Ausgenommen'],
  'inbox.excluded.lead': [
    'Jobs that the register does not cover. Every export states the reasons.',
    'Jobs, die das Verzeichnis nicht erfasst. Jeder Export nennt die Gründe.',
  ],
  'inbox.excluded.empty': ['No job has been ruled out of scope.', 'Kein Job ist ausgenommen.'],
  'inbox.summary': [
    '{jobs, plural, one {# job} other {# jobs}} in {groups, plural, one {# group} other {# groups}}',
    '{jobs, plural, one {# Job} other {# Jobs}} in {groups, plural, one {# Gruppe} other {# Gruppen}}',
  ],
  'inbox.groupBy': ['Group by', 'Gruppieren nach'],
  'inbox.by.pipeline': ['DAG or project', 'DAG oder Projekt'],
  'inbox.by.prefix': ['Start of the name', 'Namensanfang'],
  'inbox.by.namespace': ['Namespace', 'Namensraum'],
  'inbox.assign': ['Assign', 'Zuordnen'],
  'inbox.assignChosen': [
    '{count, plural, =0 {Assign the selection} one {Assign # job} other {Assign # jobs}}',
    '{count, plural, =0 {Auswahl zuordnen} one {# Job zuordnen} other {# Jobs zuordnen}}',
  ],
  'inbox.assignIntro': [
    '{count, plural, one {This job} other {These # jobs}} will stay there until a person decides otherwise.',
    '{count, plural, one {Dieser Job bleibt} other {Diese # Jobs bleiben}} dort, bis eine Person anders entscheidet.',
  ],
  'inbox.writeRule': ['Write a rule', 'Regel schreiben'],
  'inbox.ruleIntro': [
    'A star stands for anything. The rule also catches jobs that appear later.',
    'Ein Stern steht für Beliebiges. Die Regel erfasst auch Jobs, die später hinzukommen.',
  ],
  'inbox.noExactRule': [
    'No pattern fits these jobs alone. Assign them as they are, or write your own: a star stands for anything, also in jobs that appear later.',
    'Kein Muster passt nur auf diese Jobs. Ordnen Sie sie direkt zu oder schreiben Sie ein eigenes: Ein Stern steht für Beliebiges, auch bei Jobs, die später hinzukommen.',
  ],
  'inbox.removeRuleIntro': [
    'Its jobs go back to the inbox, unless another rule catches them.',
    'Ihre Jobs kehren in den Eingang zurück, sofern keine andere Regel sie erfasst.',
  ],
  'inbox.jobName': ['Job name', 'Jobname'],
  'inbox.preview': [
    'Catches {caught, plural, one {# job} other {# jobs}}.{moved, plural, =0 {} other { # of them would leave another activity.}}{outranked, plural, =0 {} other { # more fit, but are already placed.}}',
    'Erfasst {caught, plural, one {# Job} other {# Jobs}}.{moved, plural, =0 {} other { Davon aus einer anderen Tätigkeit: #.}}{outranked, plural, =0 {} other { Passend, aber schon zugeordnet: #.}}',
  ],
  'inbox.destination': ['Where do they belong?', 'Wohin gehören sie?'],
  'inbox.to.activityId': ['An existing activity', 'Bestehende Tätigkeit'],
  'inbox.to.newActivity': ['A new activity', 'Neue Tätigkeit'],
  'inbox.to.reason': ['Out of scope', 'Ausnehmen'],
  'inbox.newName': ['Name of the new activity', 'Bezeichnung der neuen Tätigkeit'],
  'inbox.reasonHint': [
    'Such as “no personal data”. It is printed in every export.',
    'Etwa „keine personenbezogenen Daten“. Das steht in jedem Export.',
  ],
  'inbox.accept': ['Accept', 'Annehmen'],
  'inbox.dismiss': ['Dismiss', 'Verwerfen'],
  'inbox.fromColumns': ['Columns: {columns}', 'Spalten: {columns}'],
  'inbox.fromUpstream': ['Downstream of {name}', 'Gespeist aus {name}'],
  'inbox.reportedAs': ['Reported as', 'Gemeldet als'],
  'inbox.means': ['Wording in the record', 'Wortlaut im Verzeichnis'],
  'inbox.meansHint': [
    'Give two purposes the same wording to make them one. Leave it empty to keep the reported one.',
    'Zwei Zwecke mit demselben Wortlaut gelten als einer. Leer lassen, um den gemeldeten zu behalten.',
  ],
  'inbox.acceptAll': [
    '{count, plural, one {Accept it} other {Accept all #}}',
    '{count, plural, one {Annehmen} other {Alle # annehmen}}',
  ],
  'inbox.special': ['Art. 9', 'Art. 9'],
  'inbox.fromTag': ['Tagged as personal', 'Als personenbezogen markiert'],
  'inbox.exposure': [
    '{certainty, select, suggested {Probably touches} other {Touches}}: {data}.{destination, select, none {} other { Sends to {destination}.}}',
    '{certainty, select, suggested {Berührt wahrscheinlich} other {Berührt}}: {data}.{destination, select, none {} other { Sendet an {destination}.}}',
  ],
  'refusal.destination': [
    'Give exactly one of activityId, newActivity and reason.',
    'Geben Sie genau eines an: activityId, newActivity oder reason.',
  ],
  'inbox.tags': ['Tags', 'Tags'],
  'inbox.tags.lead': [
    'Your pipelines send these labels, and Nachweis does not know what they mean. Say it once, and it holds for past and future events.',
    'Ihre Pipelines senden diese Kennzeichen, und Nachweis weiß nicht, was sie bedeuten. Legen Sie es einmal fest; es gilt für frühere und künftige Ereignisse.',
  ],
  'inbox.tags.empty': ['Every tag that was sent is understood.', 'Jedes gesendete Tag wird verstanden.'],
} as const satisfies Record<string, Bilingual>;
