import type { Bilingual } from '../languages';

export const findings = {
  'findings.lead': [
    'What went wrong, what it touches, and who decided what.',
    'Was schiefging, was es berührt und wer was entschieden hat.',
  ],
  'findings.empty': ['There are no findings here.', 'Hier gibt es keine Feststellungen.'],
  'findingStatus.open': ['Open', 'Offen'],
  'findingStatus.acknowledged': ['Acknowledged', 'Zur Kenntnis genommen'],
  'findingStatus.resolved': ['Resolved', 'Erledigt'],
  'findingStatus.accepted': ['Risk accepted', 'Risiko akzeptiert'],
  'decide.acknowledged': ['Acknowledge', 'Zur Kenntnis nehmen'],
  'decide.resolved': ['Resolve', 'Erledigen'],
  'decide.accepted': ['Accept the risk', 'Risiko akzeptieren'],
  'severity.low': ['Low', 'Niedrig'],
  'severity.medium': ['Medium', 'Mittel'],
  'severity.high': ['High', 'Hoch'],
  'severity.critical': ['Critical', 'Kritisch'],
} satisfies Record<string, Bilingual>;
