import type { Bilingual } from '@/lib/language/languages';

export default {
  'notFound.notice': ['No such notice is published.', 'Diese Hinweise sind nicht veröffentlicht.'],
  'refusal.notice-empty': [
    'No approved record is about this group of people.',
    'Kein freigegebener Eintrag betrifft diese Personengruppe.',
  ],
  'refusal.notice-meanwhile': [
    'The text has changed since you opened it. Reload the page.',
    'Der Text hat sich geändert, seit Sie ihn geöffnet haben. Laden Sie die Seite neu.',
  ],
  'notices.title': ['Privacy notices', 'Datenschutzhinweise'],
  'notices.lead': [
    'What Art. 13 and 14 have you tell each group of people, made from the approved records.',
    'Was Sie jeder Personengruppe nach Art. 13 und 14 mitteilen müssen, erstellt aus den freigegebenen Einträgen.',
  ],
  'notices.empty': [
    'Approve an activity, and its people get a notice here.',
    'Sobald eine Tätigkeit freigegeben ist, stehen hier die Hinweise für ihre Personen.',
  ],
  'notices.publish': ['Mark as published', 'Als veröffentlicht markieren'],
  'notices.publishIntro': [
    'Do this once people are given today’s text. A finding tells you when the record or the evidence has moved past it.',
    'Tun Sie das, sobald die Personen den heutigen Text erhalten. Eine Feststellung meldet, wenn Verzeichnis oder Belege ihn überholt haben.',
  ],
  'notices.place': ['Where do people find it?', 'Wo finden die Personen ihn?'],
  'notices.withdraw': ['No longer published', 'Nicht mehr veröffentlicht'],
  'notices.withdrawIntro': [
    'It is no longer watched. The log keeps its text.',
    'Er wird nicht mehr überwacht. Das Protokoll bewahrt seinen Text.',
  ],
  'notices.published': ['Version {version}, published on {date}', 'Fassung {version}, veröffentlicht am {date}'],
  'notices.unpublished': ['Not published', 'Nicht veröffentlicht'],
  'notices.current': ['Up to date', 'Aktuell'],
  'notices.outdated': ['Out of date', 'Veraltet'],
  'notices.complete': ['Nothing is missing', 'Es fehlt nichts'],
  'notices.missingLead': [
    'Enter these in each activity’s details, and approve it:',
    'Ergänzen Sie dies in den Angaben der jeweiligen Tätigkeit und geben Sie sie frei:',
  ],
  'privacy.title': ['Privacy notice: {name}', 'Datenschutzhinweise: {name}'],
  'privacy.intro': [
    'This notice tells you how we process your personal data, as Articles 13 and 14 GDPR require. As of {date}.',
    'Mit diesen Hinweisen informieren wir Sie nach Artikel 13 und 14 DSGVO darüber, wie wir Ihre personenbezogenen Daten verarbeiten. Stand: {date}.',
  ],
  'privacy.missing': ['[still missing]', '[fehlt noch]'],
  'privacy.who': ['Who is responsible', 'Wer verantwortlich ist'],
  'privacy.basis': ['{basis} GDPR', '{basis} DSGVO'],
  'privacy.processor': ['processor', 'Auftragsverarbeiter'],
  'privacy.purposes': ['Purposes and legal bases', 'Zwecke und Rechtsgrundlagen'],
  'privacy.data': ['Which data', 'Welche Daten'],
  'privacy.source': ['Where the data comes from', 'Woher die Daten stammen'],
  'privacy.recipients': ['Who receives it', 'Wer sie erhält'],
  'privacy.transfers': ['Transfers outside the EEA', 'Übermittlung außerhalb des EWR'],
  'privacy.copy': [
    'You can get a copy of the safeguards from the address above.',
    'Eine Kopie der Garantien erhalten Sie unter der oben genannten Adresse.',
  ],
  'privacy.retention': ['How long we keep it', 'Wie lange wir sie speichern'],
  'privacy.provision': ['Whether you have to provide it', 'Ob Sie sie bereitstellen müssen'],
  'privacy.automated': ['Automated decisions', 'Automatisierte Entscheidungen'],
  'privacy.rights': ['Your rights', 'Ihre Rechte'],
  'privacy.rights.all': [
    'You may ask us what data we hold about you (Art. 15), and have it corrected (Art. 16), erased (Art. 17) or its processing restricted (Art. 18), on the conditions that those articles set. Write to the address above.',
    'Sie können Auskunft über Ihre Daten verlangen (Art. 15) sowie deren Berichtigung (Art. 16), Löschung (Art. 17) oder die Einschränkung der Verarbeitung (Art. 18), jeweils unter den dort genannten Voraussetzungen. Wenden Sie sich an die oben genannte Adresse.',
  ],
  'privacy.rights.portability': [
    'Where we process data that you gave us by automated means, on your consent or for a contract, you may have it handed over in a machine-readable form (Art. 20).',
    'Daten, die Sie uns gegeben haben und die wir automatisiert aufgrund Ihrer Einwilligung oder eines Vertrags verarbeiten, können Sie in maschinenlesbarer Form erhalten (Art. 20).',
  ],
  'privacy.rights.withdrawal': [
    'You may withdraw a consent at any time. What we did before then remains lawful (Art. 7(3)).',
    'Eine Einwilligung können Sie jederzeit widerrufen. Die bis dahin erfolgte Verarbeitung bleibt rechtmäßig (Art. 7 Abs. 3).',
  ],
  'notices.publishGaps': [
    'The text still has gaps, so it does not meet Art. 13 and 14.',
    'Der Text hat noch Lücken und genügt Art. 13 und 14 daher nicht.',
  ],
  'privacy.rights.automated': [
    'Where a decision about you is made by machine alone, you may ask for a person to review it, state your view and contest it (Art. 22(3)).',
    'Wird über Sie allein automatisiert entschieden, können Sie das Eingreifen einer Person verlangen, Ihren Standpunkt darlegen und die Entscheidung anfechten (Art. 22 Abs. 3).',
  ],
  'privacy.rights.complaint': [
    'You may complain to a supervisory authority, in particular where you live or work (Art. 77).',
    'Sie können sich bei einer Aufsichtsbehörde beschweren, insbesondere an Ihrem Wohn- oder Arbeitsort (Art. 77).',
  ],
  'privacy.objection': ['Your right to object', 'Ihr Widerspruchsrecht'],
  'privacy.objection.situation': [
    'Where we rely on a legitimate interest or a public task, you may object at any time for reasons that arise from your particular situation (Art. 21(1)).',
    'Soweit wir uns auf ein berechtigtes Interesse oder eine öffentliche Aufgabe stützen, können Sie jederzeit aus Gründen widersprechen, die sich aus Ihrer besonderen Situation ergeben (Art. 21 Abs. 1).',
  ],
  'privacy.objection.marketing': [
    'You may object to any use of your data for direct marketing at any time, without a reason (Art. 21(2)).',
    'Einer Verwendung Ihrer Daten für Direktwerbung können Sie jederzeit ohne Begründung widersprechen (Art. 21 Abs. 2).',
  ],
  'privacy.moved.gone': [
    'It is in the notice, and no longer applies to these people.',
    'Sie steht in den Hinweisen, betrifft diese Personen aber nicht mehr.',
  ],
  'privacy.moved.added': ['It is approved, and not in the notice.', 'Sie ist freigegeben und fehlt in den Hinweisen.'],
  'privacy.moved.reported': [
    'Systems report that it has these people’s data, and it is not in the notice.',
    'Systeme melden, dass sie Daten dieser Personen verarbeitet; in den Hinweisen fehlt sie.',
  ],
  'privacy.moved.changed': ['“{label}” has changed.', '„{label}“ hat sich geändert.'],
  'privacy.moved.evidence': ['Systems report: {what}', 'Systeme melden: {what}'],
} as const satisfies Record<string, Bilingual>;
