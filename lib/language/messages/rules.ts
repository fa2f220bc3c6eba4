import type { Bilingual } from '../languages';

export const rules = {
  'rule.run-failed.headline': ['A run of {job} failed', 'Ein Lauf von {job} ist fehlgeschlagen'],
  'rule.assertion-failed.headline': [
    'A data quality check on {subject} {stake, select, warns {warned} other {failed}}',
    'Eine Qualitätsprüfung von {subject} {stake, select, warns {hat gewarnt} other {ist fehlgeschlagen}}',
  ],
  'rule.commit-unsigned.headline': [
    '{job} ran from the unsigned commit {commit}',
    '{job} lief mit dem nicht signierten Commit {commit}',
  ],
  'rule.run-failed.name': ['Failed run', 'Fehlgeschlagener Lauf'],
  'rule.run-failed.why': [
    'A run that breaks off can leave personal data incomplete, outdated or not erased. On its own it is no breach of Art. 30.',
    'Ein abgebrochener Lauf kann personenbezogene Daten unvollständig, veraltet oder ungelöscht zurücklassen. Für sich genommen ist er kein Verstoß gegen Art. 30.',
  ],
  'rule.run-failed.touches': [
    'Integrity and availability, Art. 32(1)(b)',
    'Integrität und Verfügbarkeit, Art. 32 Abs. 1 lit. b',
  ],
  'rule.run-failed.closes': [
    'Remove the cause, see a later run succeed, then resolve it.',
    'Ursache beheben, einen erfolgreichen Lauf abwarten und dann erledigen.',
  ],
  'rule.run-stalled.name': ['Stalled run', 'Hängender Lauf'],
  'rule.run-stalled.headline': [
    'A run of {job} started and never ended',
    'Ein Lauf von {job} hat begonnen und nie geendet',
  ],
  'rule.run-stalled.why': [
    'It has been silent far longer than this job ever takes. Nobody knows what it did with the data.',
    'Er schweigt weit länger, als dieser Job je braucht. Niemand weiß, was er mit den Daten getan hat.',
  ],
  'rule.run-stalled.touches': ['Availability, Art. 32(1)(b)', 'Verfügbarkeit, Art. 32 Abs. 1 lit. b'],
  'rule.run-stalled.closes': [
    'Find out how the run ended, then resolve it.',
    'Klären, wie der Lauf endete, und dann erledigen.',
  ],
  'rule.assertion-failed.name': ['Failed quality check', 'Fehlgeschlagene Qualitätsprüfung'],
  'rule.assertion-failed.why': [
    'The data did not meet its own checks. Wrong data about people may have flowed on, even if the run completed.',
    'Die Daten haben ihre eigenen Prüfungen nicht bestanden. Falsche Daten über Personen können weitergeflossen sein, auch wenn der Lauf abgeschlossen wurde.',
  ],
  'rule.assertion-failed.touches': ['Accuracy, Art. 5(1)(d)', 'Richtigkeit, Art. 5 Abs. 1 lit. d'],
  'rule.assertion-failed.closes': [
    'Correct the data here and downstream, see the checks pass, then resolve it.',
    'Die Daten hier und nachgelagert berichtigen, bestandene Prüfungen abwarten und dann erledigen.',
  ],
  'rule.commit-unsigned.name': ['Unsigned commit', 'Nicht signierter Commit'],
  'rule.commit-unsigned.why': [
    'The code carries no valid signature by a trusted key, so nobody can show who authorised it.',
    'Der Code trägt keine gültige Signatur eines vertrauten Schlüssels. Wer ihn freigegeben hat, lässt sich nicht belegen.',
  ],
  'rule.commit-unsigned.touches': [
    'Change control, Art. 32(1)(b) and Art. 5(2)',
    'Änderungskontrolle, Art. 32 Abs. 1 lit. b und Art. 5 Abs. 2',
  ],
  'rule.commit-unsigned.closes': [
    'Review the commit, run the job from a signed one, then resolve it.',
    'Den Commit prüfen, den Job von einem signierten Commit laufen lassen und dann erledigen.',
  ],
  'rule.provenance-contradicted.name': ['Contradicted provenance', 'Widerlegte Code-Herkunft'],
  'rule.provenance-contradicted.headline': [
    'The repository contradicts what {job} reported about commit {commit}',
    'Das Repository widerspricht der Meldung von {job} zum Commit {commit}',
  ],
  'rule.provenance-contradicted.why': [
    'The commit is missing, its signature is not as claimed, or the file differs. The code that ran may not be the code that was reviewed.',
    'Der Commit fehlt, seine Signatur ist nicht wie gemeldet, oder die Datei weicht ab. Gelaufen ist womöglich anderer Code als der geprüfte.',
  ],
  'rule.provenance-contradicted.touches': ['Accountability, Art. 5(2)', 'Rechenschaftspflicht, Art. 5 Abs. 2'],
  'rule.provenance-contradicted.closes': [
    'Establish what ran, correct the emitter or the deployment, then resolve it.',
    'Feststellen, was lief, die Meldung oder die Auslieferung korrigieren und dann erledigen.',
  ],
  'rule.provenance-unknown.name': ['Unknown provenance', 'Unbekannte Code-Herkunft'],
  'rule.provenance-unknown.headline': [
    '{job} does not say which commit it runs from',
    '{job} meldet nicht, von welchem Commit er läuft',
  ],
  'rule.provenance-unknown.why': [
    'This activity requires that its code can be traced, and this job’s cannot.',
    'Diese Tätigkeit verlangt nachvollziehbaren Code. Bei diesem Job ist er es nicht.',
  ],
  'rule.provenance-unknown.touches': ['Accountability, Art. 5(2)', 'Rechenschaftspflicht, Art. 5 Abs. 2'],
  'rule.provenance-unknown.closes': [
    'Have the job report its commit, then resolve it.',
    'Den Job seinen Commit melden lassen und dann erledigen.',
  ],
  'rule.job-unassigned.name': ['Unassigned job', 'Nicht zugeordneter Job'],
  'rule.job-unassigned.headline': [
    '{job} belongs to no activity{stake, select, sends { and {certainty, select, suggested {probably } other {}}sends personal data to {destination} ({data})} touches { and {certainty, select, suggested {probably } other {}}touches personal data ({data})} other {}}',
    '{job} gehört zu keiner Tätigkeit{stake, select, sends { und sendet {certainty, select, suggested {wahrscheinlich } other {}}personenbezogene Daten an {destination} ({data})} touches { und berührt {certainty, select, suggested {wahrscheinlich } other {}}personenbezogene Daten ({data})} other {}}',
  ],
  'rule.job-unassigned.why': [
    'If it processes personal data, the record does not cover it.',
    'Verarbeitet er personenbezogene Daten, fehlt er im Verzeichnis.',
  ],
  'rule.job-unassigned.touches': ['Art. 30(1)', 'Art. 30 Abs. 1'],
  'rule.job-unassigned.closes': [
    'Assign it in the inbox, or rule it out of scope.',
    'Im Eingang zuordnen oder ausnehmen.',
  ],
  'rule.legal-basis-missing.name': ['No legal basis', 'Keine Rechtsgrundlage'],
  'rule.legal-basis-missing.headline': [
    'A purpose of {activity} has no legal basis',
    'Einem Zweck von {activity} fehlt die Rechtsgrundlage',
  ],
  'rule.legal-basis-missing.why': [
    'Processing is lawful only on one of six bases, and the controller has to be able to name it.',
    'Eine Verarbeitung ist nur auf einer von sechs Grundlagen rechtmäßig, und der Verantwortliche muss sie nennen können.',
  ],
  'rule.legal-basis-missing.touches': ['Art. 6(1)', 'Art. 6 Abs. 1'],
  'rule.legal-basis-missing.closes': ['Name the basis in the record.', 'Die Rechtsgrundlage im Eintrag angeben.'],
  'rule.legal-basis-invalid.name': ['Invalid legal basis', 'Ungültige Rechtsgrundlage'],
  'rule.legal-basis-invalid.headline': [
    '{activity} names a legal basis that the law does not know',
    '{activity} nennt eine Rechtsgrundlage, die das Gesetz nicht kennt',
  ],
  'rule.legal-basis-invalid.why': [
    'The value is kept as it was sent. It is none of the six bases, so it justifies nothing.',
    'Der Wert bleibt erhalten, wie er gemeldet wurde. Er ist keine der sechs Grundlagen und rechtfertigt daher nichts.',
  ],
  'rule.legal-basis-invalid.touches': ['Art. 6(1)', 'Art. 6 Abs. 1'],
  'rule.legal-basis-invalid.closes': [
    'Correct the job that reports it, or choose the basis in the record.',
    'Den meldenden Job korrigieren oder die Grundlage im Eintrag wählen.',
  ],
  'rule.legal-basis-conflict.name': ['Conflicting legal bases', 'Widersprüchliche Rechtsgrundlagen'],
  'rule.legal-basis-conflict.headline': [
    '{activity} has two legal bases for one purpose',
    '{activity} hat zwei Rechtsgrundlagen für einen Zweck',
  ],
  'rule.legal-basis-conflict.why': [
    'People’s rights differ by basis, and they must be told which applies.',
    'Die Rechte der Betroffenen hängen von der Grundlage ab, und sie müssen erfahren, welche gilt.',
  ],
  'rule.legal-basis-conflict.touches': ['Art. 6(1) and Art. 13(1)(c)', 'Art. 6 Abs. 1 und Art. 13 Abs. 1 lit. c'],
  'rule.legal-basis-conflict.closes': [
    'Settle on one basis, or split the purpose.',
    'Eine Grundlage festlegen oder den Zweck aufteilen.',
  ],
  'rule.record-incomplete.name': ['Incomplete record', 'Unvollständiger Eintrag'],
  'rule.record-incomplete.headline': [
    'The record of {activity} is incomplete',
    'Der Eintrag zu {activity} ist unvollständig',
  ],
  'rule.record-incomplete.why': [
    'The authority can ask for the record at any time, and these items have no answer.',
    'Die Aufsichtsbehörde kann das Verzeichnis jederzeit anfordern, und diese Angaben fehlen.',
  ],
  'rule.record-incomplete.touches': ['Art. 30(1), (2) and (4)', 'Art. 30 Abs. 1, 2 und 4'],
  'rule.record-incomplete.closes': [
    'Answer each item. Where there is nothing to list, say “none”.',
    'Jede Angabe ergänzen. Wo es nichts gibt, „keine“ angeben.',
  ],
  'rule.special-category-unjustified.name': [
    'Sensitive data without a condition',
    'Sensible Daten ohne Ausnahmetatbestand',
  ],
  'rule.special-category-unjustified.headline': [
    '{activity} processes sensitive data and names no condition for it',
    '{activity} verarbeitet sensible Daten und nennt dafür keinen Ausnahmetatbestand',
  ],
  'rule.special-category-unjustified.why': [
    'Processing such data is prohibited unless a condition applies, on top of the legal basis.',
    'Die Verarbeitung solcher Daten ist untersagt, wenn nicht zusätzlich zur Rechtsgrundlage eine Ausnahme greift.',
  ],
  'rule.special-category-unjustified.touches': ['Art. 9(2) and Art. 10', 'Art. 9 Abs. 2 und Art. 10'],
  'rule.special-category-unjustified.closes': [
    'Name the condition or the law in the record, or stop processing the data.',
    'Die Ausnahme oder das Gesetz im Eintrag nennen oder die Verarbeitung einstellen.',
  ],
  'rule.transfer-unprotected.name': ['Unprotected transfer', 'Ungeschützte Übermittlung'],
  'rule.transfer-unprotected.headline': [
    'Data of {activity} leaves the EEA without a mechanism that holds',
    'Daten aus {activity} verlassen den EWR ohne tragfähige Grundlage',
  ],
  'rule.transfer-unprotected.why': [
    'A transfer to a third country needs an adequacy decision, safeguards or a derogation.',
    'Eine Übermittlung in ein Drittland braucht einen Angemessenheitsbeschluss, Garantien oder eine Ausnahme.',
  ],
  'rule.transfer-unprotected.touches': ['Art. 44 to 49, and Art. 30(1)(e)', 'Art. 44 bis 49 und Art. 30 Abs. 1 lit. e'],
  'rule.transfer-unprotected.closes': [
    'List the transfer with its mechanism, or stop it.',
    'Die Übermittlung mit ihrer Grundlage eintragen oder beenden.',
  ],
  'rule.processor-uncontracted.name': ['Processor without a contract', 'Auftragsverarbeiter ohne Vertrag'],
  'rule.processor-uncontracted.headline': [
    'A processor of {activity} has no contract on file',
    'Für einen Auftragsverarbeiter von {activity} ist kein Vertrag hinterlegt',
  ],
  'rule.processor-uncontracted.why': [
    'A processor may handle personal data only under a contract that binds it to the controller.',
    'Ein Auftragsverarbeiter darf personenbezogene Daten nur auf Grundlage eines Vertrags verarbeiten, der ihn an den Verantwortlichen bindet.',
  ],
  'rule.processor-uncontracted.touches': ['Art. 28(3)', 'Art. 28 Abs. 3'],
  'rule.processor-uncontracted.closes': [
    'Enter the contract in the catalogue of recipients.',
    'Den Vertrag im Katalog der Empfänger eintragen.',
  ],
  'rule.dpia-due.name': ['Impact assessment due', 'Folgenabschätzung fällig'],
  'rule.dpia-due.headline': [
    '{activity} needs an impact assessment',
    '{activity} braucht eine Datenschutz-Folgenabschätzung',
  ],
  'rule.dpia-due.why': [
    'The screening points to a high risk, which has to be assessed before the processing begins.',
    'Die Schwellwertanalyse deutet auf ein hohes Risiko, das vor Beginn der Verarbeitung abzuschätzen ist.',
  ],
  'rule.dpia-due.touches': ['Art. 35(1) and (3)', 'Art. 35 Abs. 1 und 3'],
  'rule.dpia-due.closes': [
    'Carry it out, and name it in the activity’s details.',
    'Die Folgenabschätzung durchführen und in den Angaben zur Tätigkeit nennen.',
  ],
  'rule.review-overdue.name': ['Overdue review', 'Überfällige Überprüfung'],
  'rule.review-overdue.headline': [
    'The review of {activity} is overdue',
    'Die Überprüfung von {activity} ist überfällig',
  ],
  'rule.review-overdue.why': [
    'A record that nobody looks at drifts away from what really happens.',
    'Ein Eintrag, den niemand ansieht, entfernt sich von dem, was wirklich geschieht.',
  ],
  'rule.review-overdue.touches': ['Art. 24(1)', 'Art. 24 Abs. 1'],
  'rule.review-overdue.closes': [
    'Review the record and set the next date.',
    'Den Eintrag überprüfen und den nächsten Termin setzen.',
  ],
  'rule.record-drift.name': ['Record differs from evidence', 'Eintrag weicht von Belegen ab'],
  'rule.record-drift.headline': [
    'The systems do more than the approved record of {activity} says',
    'Die Systeme tun mehr, als der freigegebene Eintrag zu {activity} sagt',
  ],
  'rule.record-drift.why': [
    'The record that the authority would get does not match the systems.',
    'Das Verzeichnis, das die Aufsichtsbehörde bekäme, stimmt nicht mit den Systemen überein.',
  ],
  'rule.record-drift.touches': ['Art. 30(1) and Art. 5(2)', 'Art. 30 Abs. 1 und Art. 5 Abs. 2'],
  'rule.record-drift.closes': [
    'Take the difference in or leave it out, and approve the new version.',
    'Die Abweichung übernehmen oder auslassen und die neue Fassung freigeben.',
  ],
  'rule.purpose-crossing.name': ['Data used for another purpose', 'Zweckänderung'],
  'rule.purpose-crossing.headline': [
    '{activity} reads personal data written for {source}',
    '{activity} liest personenbezogene Daten, die für {source} geschrieben wurden',
  ],
  'rule.purpose-crossing.why': [
    'Data may serve a further purpose only if that is compatible with the first, or rests on consent or a law.',
    'Daten dürfen einem weiteren Zweck nur dienen, wenn er mit dem ersten vereinbar ist oder auf Einwilligung oder Gesetz beruht.',
  ],
  'rule.purpose-crossing.touches': ['Art. 5(1)(b) and Art. 6(4)', 'Art. 5 Abs. 1 lit. b und Art. 6 Abs. 4'],
  'rule.purpose-crossing.closes': [
    'The DPO notes why the purposes are compatible.',
    'Die datenschutzbeauftragte Person vermerkt, warum die Zwecke vereinbar sind.',
  ],
  'rule.source-silent.name': ['Silent source', 'Verstummte Quelle'],
  'rule.source-silent.headline': [
    '{job} reported regularly and has stopped',
    '{job} hat regelmäßig gemeldet und ist verstummt',
  ],
  'rule.source-silent.why': [
    'Either the processing has ended, or it goes on and the record no longer sees it.',
    'Entweder ist die Verarbeitung beendet, oder sie läuft weiter und das Verzeichnis sieht sie nicht mehr.',
  ],
  'rule.source-silent.touches': ['Accountability, Art. 5(2)', 'Rechenschaftspflicht, Art. 5 Abs. 2'],
  'rule.source-silent.closes': [
    'Get the job to report again, or rule it out of scope if it has ended.',
    'Den Job wieder melden lassen oder ausnehmen, falls er beendet ist.',
  ],
  'rule.undeclared-source.name': ['Undeclared source', 'Nicht erlaubte Quelle'],
  'rule.undeclared-source.headline': [
    'A source that is not on its list feeds {subject}',
    'Eine Quelle, die nicht auf seiner Liste steht, speist {subject}',
  ],
  'rule.undeclared-source.why': [
    'The dataset was published on the promise that only certain sources feed it.',
    'Der Datenbestand wurde mit der Zusage veröffentlicht, dass nur bestimmte Quellen ihn speisen.',
  ],
  'rule.undeclared-source.touches': [
    'Purpose limitation and data minimisation, Art. 5(1)(b) and (c)',
    'Zweckbindung und Datenminimierung, Art. 5 Abs. 1 lit. b und c',
  ],
  'rule.undeclared-source.closes': [
    'Add the source to the dataset’s list, or stop the flow and purge what came by it.',
    'Die Quelle in die Liste aufnehmen oder den Fluss beenden und das Eingeflossene entfernen.',
  ],
  'rule.edge-disappeared.name': ['Vanished data flow', 'Verschwundener Datenfluss'],
  'rule.edge-disappeared.headline': [
    '{job} keeps completing, but lacks a data flow that it always had',
    '{job} läuft weiter, aber ein Datenfluss fehlt, den er immer hatte',
  ],
  'rule.edge-disappeared.why': [
    'Either the processing changed, or it is no longer reported and the record has a blind spot.',
    'Entweder hat sich die Verarbeitung geändert, oder sie wird nicht mehr gemeldet und das Verzeichnis hat einen blinden Fleck.',
  ],
  'rule.edge-disappeared.touches': ['Accountability, Art. 5(2)', 'Rechenschaftspflicht, Art. 5 Abs. 2'],
  'rule.edge-disappeared.closes': [
    'Restore the flow or its reporting. If the change was meant, dismiss the finding.',
    'Den Fluss oder seine Meldung wiederherstellen. War die Änderung gewollt, die Feststellung verwerfen.',
  ],
  'rule.declaration-stale.name': ['Old declaration', 'Alte Angabe'],
  'rule.declaration-stale.headline': [
    'The declared flow {job} has not been confirmed for a long time',
    'Der angegebene Fluss {job} wurde lange nicht bestätigt',
  ],
  'rule.declaration-stale.why': [
    'No system reports this flow, so nothing else would show that it has changed.',
    'Kein System meldet diesen Fluss. Eine Änderung fiele sonst nicht auf.',
  ],
  'rule.declaration-stale.touches': ['Art. 24(1)', 'Art. 24 Abs. 1'],
  'rule.declaration-stale.closes': [
    'Confirm, correct or remove it under Sources.',
    'Unter „Quellen“ bestätigen, berichtigen oder entfernen.',
  ],
} as const satisfies Record<string, Bilingual>;
