import type { Bilingual } from '@/lib/language/languages';

export default {
  'notFound.event': ['There is no such event.', 'Dieses Ereignis gibt es nicht.'],
  'refusal.log-range': [
    'The log has {size} entries. Ask for an entry below the size, and for sizes in rising order.',
    'Das Protokoll hat {size} Einträge. Fragen Sie nach einem Eintrag unterhalb der Größe und nach Größen in aufsteigender Folge.',
  ],
  'log.trail': ['Audit trail', 'Protokoll'],
  'log.lead': [
    'Who did what. Each line is an entry of the evidence log, which shows any later change.',
    'Wer was getan hat. Jede Zeile ist ein Eintrag des Nachweisprotokolls, das jede spätere Änderung sichtbar macht.',
  ],
  'log.checkpoint': ['Checkpoint', 'Prüfpunkt'],
  'log.keepCheckpoint': ['Download a checkpoint', 'Prüfpunkt herunterladen'],
  'log.time': ['When', 'Wann'],
  'log.person': ['Person', 'Person'],
  'log.object': ['Object', 'Gegenstand'],
  'log.action': ['What was done', 'Was geschah'],
  'log.proof': ['Proof of entry {index}', 'Beweis für Eintrag {index}'],
  'log.oneObject': ['Only entries about one object are shown.', 'Es werden nur Einträge zu einem Gegenstand gezeigt.'],
  'log.objectType': [
    '{type, select, activity {Activities} assessment {Impact assessments} questionnaire {Questionnaires} notice {Privacy notices} case {Cases} deletion {Deletion classes} finding {Findings} meeting {Meetings} export {Exports} events {Erased texts} jobs {Job assignments} rule {Assignment rules} dataset {Datasets} catalogue {Catalogues} entity {Legal entities} settings {Settings} user {People} key {API keys} connector {Connectors} signing {Signing} other {Commits}}',
    '{type, select, activity {Tätigkeiten} assessment {Folgenabschätzungen} questionnaire {Fragebögen} notice {Datenschutzhinweise} case {Vorgänge} deletion {Löschklassen} finding {Feststellungen} meeting {Sitzungen} export {Exporte} events {Gelöschte Texte} jobs {Job-Zuordnungen} rule {Zuordnungsregeln} dataset {Datenbestände} catalogue {Kataloge} entity {Gesellschaften} settings {Einstellungen} user {Personen} key {API-Schlüssel} connector {Konnektoren} signing {Signatur} other {Commits}}',
  ],
  'log.linkHolder': ['Somebody with the link for {name}', 'Jemand mit dem Link für {name}'],
  'log.linkFor': ['for {name}', 'für {name}'],
  'log.commandLine': ['Somebody at the command line', 'Jemand an der Kommandozeile'],
  'log.about': ['All about this', 'Alles dazu'],
  'log.quoted': ['“{name}”', '„{name}“'],
  'log.further': ['{count, number} more', '{count, number} weitere'],
  'did.activity.create': ['{actor} created the activity {object}.', '{actor} hat die Tätigkeit {object} angelegt.'],
  'did.activity.edit': ['{actor} changed the activity {object}.', '{actor} hat die Tätigkeit {object} geändert.'],
  'did.activity.submit': [
    '{actor} submitted the activity {object} for approval.',
    '{actor} hat die Tätigkeit {object} zur Freigabe eingereicht.',
  ],
  'did.activity.approve': [
    '{actor} approved version {version} of the activity {object}.',
    '{actor} hat Fassung {version} der Tätigkeit {object} freigegeben.',
  ],
  'did.activity.return': [
    '{actor} sent the activity {object} back.',
    '{actor} hat die Tätigkeit {object} zurückgegeben.',
  ],
  'did.activity.redraft': [
    '{actor} started a new draft of the activity {object}.',
    '{actor} hat einen neuen Entwurf der Tätigkeit {object} begonnen.',
  ],
  'did.activity.discard': [
    '{actor} discarded the draft of the activity {object}.',
    '{actor} hat den Entwurf der Tätigkeit {object} verworfen.',
  ],
  'did.activity.retire': ['{actor} retired the activity {object}.', '{actor} hat die Tätigkeit {object} beendet.'],
  'did.activity.take': [
    '{actor} took evidence into the activity {object}.',
    '{actor} hat Belege in die Tätigkeit {object} übernommen.',
  ],
  'did.activity.set-aside': [
    '{actor} left evidence out of the activity {object}.',
    '{actor} hat Belege bei der Tätigkeit {object} ausgelassen.',
  ],
  'did.activity.merge': [
    '{actor} merged the activities {object}.',
    '{actor} hat die Tätigkeiten {object} zusammengeführt.',
  ],
  'did.activity.unmerge': [
    '{actor} undid the merge of the activities {object}.',
    '{actor} hat die Zusammenführung der Tätigkeiten {object} rückgängig gemacht.',
  ],
  'did.activity.split': [
    '{actor} split an activity into {object}.',
    '{actor} hat eine Tätigkeit in {object} aufgeteilt.',
  ],
  'did.activity.compatibility': [
    '{actor} noted that the purposes of {object} are compatible with their source’s.',
    '{actor} hat vermerkt, dass die Zwecke von {object} mit denen der Quelle vereinbar sind.',
  ],
  'did.activity.delete': ['{actor} deleted the draft {object}.', '{actor} hat den Entwurf {object} gelöscht.'],
  'did.activity.advise': [
    '{actor} gave advice on the activity {object}.',
    '{actor} hat zur Tätigkeit {object} Rat gegeben.',
  ],
  'did.activity.confirm': [
    '{actor} confirmed the activity {object} as still correct.',
    '{actor} hat die Tätigkeit {object} als weiterhin richtig bestätigt.',
  ],
  'did.activity.answer': [
    '{actor} changed the activity {object} in a review.',
    '{actor} hat die Tätigkeit {object} bei der Überprüfung geändert.',
  ],
  'did.register.import': [
    '{actor} imported a register with {object}.',
    '{actor} hat ein Verzeichnis mit {object} importiert.',
  ],
  'did.register.undo-import': [
    '{actor} undid the import of {object}.',
    '{actor} hat den Import von {object} rückgängig gemacht.',
  ],
  'did.questionnaire.send': [
    '{actor} sent a questionnaire {object}.',
    '{actor} hat einen Fragebogen {object} verschickt.',
  ],
  'did.questionnaire.answer': [
    '{actor} answered a questionnaire {object}.',
    '{actor} hat einen Fragebogen {object} beantwortet.',
  ],
  'did.questionnaire.end': [
    '{actor} revoked a questionnaire {object}.',
    '{actor} hat einen Fragebogen {object} widerrufen.',
  ],
  'did.attachment.add': ['{actor} attached the file {object}.', '{actor} hat die Datei {object} angehängt.'],
  'did.attachment.remove': ['{actor} deleted the file {object}.', '{actor} hat die Datei {object} gelöscht.'],
  'did.assessment.edit': [
    '{actor} changed the impact assessment {object}.',
    '{actor} hat die Folgenabschätzung {object} geändert.',
  ],
  'did.assessment.conclude': [
    '{actor} concluded the impact assessment {object}.',
    '{actor} hat die Folgenabschätzung {object} abgeschlossen.',
  ],
  'did.notice.publish': [
    '{actor} published the privacy notice {object}.',
    '{actor} hat die Datenschutzhinweise {object} veröffentlicht.',
  ],
  'did.notice.withdraw': [
    '{actor} withdrew the privacy notice {object}.',
    '{actor} hat die Datenschutzhinweise {object} zurückgezogen.',
  ],
  'did.entity.save': ['{actor} saved the legal entity {object}.', '{actor} hat die Gesellschaft {object} gespeichert.'],
  'did.catalogue.save': [
    '{actor} saved the catalogue entry {object}.',
    '{actor} hat den Katalogeintrag {object} gespeichert.',
  ],
  'did.catalogue.remove': [
    '{actor} removed the catalogue entry {object}.',
    '{actor} hat den Katalogeintrag {object} entfernt.',
  ],
  'did.catalogue.merge': [
    '{actor} merged the catalogue entries {object}.',
    '{actor} hat die Katalogeinträge {object} zusammengeführt.',
  ],
  'did.catalogue.map-tag': [
    '{actor} said what the tag {object} means.',
    '{actor} hat die Bedeutung des Tags {object} festgelegt.',
  ],
  'did.catalogue.unmap-tag': [
    '{actor} removed the meaning of the tag {object}.',
    '{actor} hat die Bedeutung des Tags {object} entfernt.',
  ],
  'did.settings.change': ['{actor} changed the settings.', '{actor} hat die Einstellungen geändert.'],
  'did.jobs.assign': [
    '{actor} placed the {total, plural, one {job} other {jobs}} {object}.',
    '{actor} hat {total, plural, one {den Job} other {die Jobs}} {object} eingeordnet.',
  ],
  'did.jobs.release': [
    '{actor} undid the assignment of the {total, plural, one {job} other {jobs}} {object}.',
    '{actor} hat die Zuordnung {total, plural, one {des Jobs} other {der Jobs}} {object} aufgehoben.',
  ],
  'did.rule.add': ['{actor} added the assignment rule {object}.', '{actor} hat die Zuordnungsregel {object} angelegt.'],
  'did.rule.remove': [
    '{actor} removed the assignment rule {object}.',
    '{actor} hat die Zuordnungsregel {object} entfernt.',
  ],
  'did.alias.set': [
    '{actor} tied a reported purpose to the activity {object}.',
    '{actor} hat einen gemeldeten Zweck der Tätigkeit {object} zugeordnet.',
  ],
  'did.alias.remove': [
    '{actor} untied a reported purpose from the activity {object}.',
    '{actor} hat einen gemeldeten Zweck von der Tätigkeit {object} gelöst.',
  ],
  'did.suggestion.accept': [
    '{actor} accepted suggestions for the dataset {object}.',
    '{actor} hat Vorschläge zum Datenbestand {object} angenommen.',
  ],
  'did.suggestion.dismiss': [
    '{actor} dismissed suggestions for the dataset {object}.',
    '{actor} hat Vorschläge zum Datenbestand {object} verworfen.',
  ],
  'did.suggestion.withdraw': [
    '{actor} took back the answer to a suggestion for the dataset {object}.',
    '{actor} hat die Antwort auf einen Vorschlag zum Datenbestand {object} zurückgenommen.',
  ],
  'did.history.seal': [
    '{actor} sealed the state of findings and evidence.',
    '{actor} hat den Stand der Feststellungen und Belege versiegelt.',
  ],
  'did.finding.decide': [
    '{actor} marked the {total, plural, one {finding} other {findings}} {object} as “{status}”.',
    '{actor} hat die {total, plural, one {Feststellung} other {Feststellungen}} {object} auf „{status}“ gesetzt.',
  ],
  'did.finding.assign': [
    '{actor} assigned the {total, plural, one {finding} other {findings}} {object}.',
    '{actor} hat die {total, plural, one {Feststellung} other {Feststellungen}} {object} zugewiesen.',
  ],
  'did.finding.comment': [
    '{actor} commented on the {total, plural, one {finding} other {findings}} {object}.',
    '{actor} hat die {total, plural, one {Feststellung} other {Feststellungen}} {object} kommentiert.',
  ],
  'did.finding-rule.tune': ['{actor} tuned the rule {object}.', '{actor} hat die Prüfregel {object} eingestellt.'],
  'did.finding-rule.reset': ['{actor} reset the rule {object}.', '{actor} hat die Prüfregel {object} zurückgesetzt.'],
  'did.meeting.close': ['{actor} closed the meeting {object}.', '{actor} hat die Sitzung {object} geschlossen.'],
  'did.export.request': ['{actor} asked for the export {object}.', '{actor} hat den Export {object} angefordert.'],
  'did.export.request-raw': [
    '{actor} asked for the audit pack {object} with raw events.',
    '{actor} hat das Prüfpaket {object} mit Rohereignissen angefordert.',
  ],
  'did.export.ready': [
    '{actor} had the export {object} made and signed.',
    '{actor} hat den Export {object} erstellen und signieren lassen.',
  ],
  'did.export.download': [
    '{actor} downloaded the export {object}.',
    '{actor} hat den Export {object} heruntergeladen.',
  ],
  'did.export.share': [
    '{actor} gave {recipient} a link to the export {object}.',
    '{actor} hat {recipient} einen Link zum Export {object} gegeben.',
  ],
  'did.export.unshare': [
    '{actor} withdrew the link {recipient} to the export {object}.',
    '{actor} hat den Link {recipient} zum Export {object} zurückgezogen.',
  ],
  'did.export.withdraw': ['{actor} withdrew the export {object}.', '{actor} hat den Export {object} zurückgezogen.'],
  'did.events.erase': [
    '{actor} erased from {count, plural, one {# event} other {# events}} and {entries, plural, one {# entry} other {# entries}} of this trail.',
    '{actor} hat aus {count, plural, one {# Ereignis} other {# Ereignissen}} und {entries, plural, one {# Eintrag} other {# Einträgen}} dieses Protokolls gelöscht.',
  ],
  'did.events.retention': [
    '{actor} set how long events are kept: {days, plural, =0 {for ever} one {# day} other {# days}}.',
    '{actor} hat die Aufbewahrung von Ereignissen festgelegt: {days, plural, =0 {unbegrenzt} one {# Tag} other {# Tage}}.',
  ],
  'did.user.create': ['{actor} added the person {object}.', '{actor} hat die Person {object} angelegt.'],
  'did.user.change': ['{actor} changed the account {object}.', '{actor} hat das Konto {object} geändert.'],
  'did.user.invite': [
    '{actor} made a password link for {object}.',
    '{actor} hat einen Passwort-Link für {object} erstellt.',
  ],
  'did.user.password': ['{actor} set the password of {object}.', '{actor} hat das Passwort von {object} gesetzt.'],
  'did.user.sign-out': ['{actor} ended the sessions of {object}.', '{actor} hat die Sitzungen von {object} beendet.'],
  'did.user.second-factor': [
    '{actor} changed the second factor of {object}.',
    '{actor} hat den zweiten Faktor von {object} geändert.',
  ],
  'did.user.connect': [
    '{actor} connected the company account of {object}.',
    '{actor} hat das Firmenkonto von {object} verbunden.',
  ],
  'did.user.roles-from-groups': [
    '{actor} let the roles of {object} follow their groups.',
    '{actor} hat die Rollen von {object} an die Gruppen gebunden.',
  ],
  'did.user.roles-here': [
    '{actor} chose to keep the roles of {object} in Nachweis.',
    '{actor} hat festgelegt, dass die Rollen von {object} in Nachweis gepflegt werden.',
  ],
  'did.key.create': ['{actor} made the API key {object}.', '{actor} hat den API-Schlüssel {object} erstellt.'],
  'did.key.revoke': ['{actor} revoked the API key {object}.', '{actor} hat den API-Schlüssel {object} widerrufen.'],
  'did.signing.key': ['{actor} set the signing key.', '{actor} hat den Signaturschlüssel gesetzt.'],
  'did.signing.authority': ['{actor} set the time-stamp authority.', '{actor} hat den Zeitstempeldienst gesetzt.'],
  'did.commit.check': [
    '{actor} checked the commit {object}: {verdict}.',
    '{actor} hat den Commit {object} geprüft: {verdict}.',
  ],
  'did.repository.save': ['{actor} saved the repository {object}.', '{actor} hat das Repository {object} gespeichert.'],
  'did.repository.remove': [
    '{actor} removed the repository {object}.',
    '{actor} hat das Repository {object} entfernt.',
  ],
  'did.trusted-key.save': [
    '{actor} trusted the commit key {object}.',
    '{actor} hat dem Commit-Schlüssel {object} vertraut.',
  ],
  'did.trusted-key.revoke': [
    '{actor} revoked the commit key {object}.',
    '{actor} hat den Commit-Schlüssel {object} widerrufen.',
  ],
  'did.channel.add': ['{actor} added the channel {object}.', '{actor} hat den Kanal {object} angelegt.'],
  'did.channel.remove': ['{actor} removed the channel {object}.', '{actor} hat den Kanal {object} entfernt.'],
  'did.mail-server.save': ['{actor} set the mail server.', '{actor} hat den Mailserver gesetzt.'],
  'did.backup.restore': ['{actor} restored a backup.', '{actor} hat eine Sicherung eingespielt.'],
  'did.dataset.join': [
    '{actor} joined the spelling {object} to another.',
    '{actor} hat die Schreibweise {object} mit einer anderen verbunden.',
  ],
  'did.dataset.unjoin': [
    '{actor} undid the join of the spelling {object}.',
    '{actor} hat die Verbindung der Schreibweise {object} gelöst.',
  ],
  'did.dataset.tag': [
    '{actor} tagged columns of the dataset {object}.',
    '{actor} hat Spalten des Datenbestands {object} getaggt.',
  ],
  'did.dataset.publish': [
    '{actor} set the permitted sources of the dataset {object}.',
    '{actor} hat die erlaubten Quellen des Datenbestands {object} festgelegt.',
  ],
  'did.dataset.naming': [
    '{actor} added the naming exception {object}.',
    '{actor} hat die Namensausnahme {object} angelegt.',
  ],
  'did.dataset.unnaming': [
    '{actor} removed the naming exception {object}.',
    '{actor} hat die Namensausnahme {object} entfernt.',
  ],
  'did.declaration.apply': [
    '{actor} declared or confirmed the flows {object}.',
    '{actor} hat die Flüsse {object} angegeben oder bestätigt.',
  ],
  'did.connector.save': ['{actor} saved the connector {object}.', '{actor} hat den Konnektor {object} gespeichert.'],
  'did.connector.remove': ['{actor} removed the connector {object}.', '{actor} hat den Konnektor {object} entfernt.'],
  'did.connector.release': [
    '{actor} let the connector {object} publish.',
    '{actor} hat dem Konnektor {object} die Veröffentlichung erlaubt.',
  ],
  'did.connector.read-again': [
    '{actor} had {count, plural, one {# row} other {# rows}} of {object} read again.',
    '{actor} hat {count, plural, one {# Zeile} other {# Zeilen}} von {object} erneut lesen lassen.',
  ],
  'did.connector.discard': [
    '{actor} discarded {count, plural, one {# unread row} other {# unread rows}} of {object}.',
    '{actor} hat {count, plural, one {# nicht lesbare Zeile} other {# nicht lesbare Zeilen}} von {object} verworfen.',
  ],
  'did.connector.replay': [
    '{actor} had events sent to {object} again.',
    '{actor} hat Ereignisse erneut an {object} senden lassen.',
  ],
  'did.deletion.save': [
    '{actor} saved the deletion class {object}.',
    '{actor} hat die Löschklasse {object} gespeichert.',
  ],
  'did.deletion.remove': [
    '{actor} removed the deletion class {object}.',
    '{actor} hat die Löschklasse {object} entfernt.',
  ],
  'did.deletion.confirm': [
    '{actor} confirmed a deletion in the class {object}.',
    '{actor} hat eine Löschung in der Klasse {object} bestätigt.',
  ],
  'did.case': ['{actor} worked on the case {object}: {step}.', '{actor} hat den Vorgang {object} bearbeitet: {step}.'],
} as const satisfies Record<string, Bilingual>;
