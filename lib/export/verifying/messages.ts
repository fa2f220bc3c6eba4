import type { Bilingual } from '@/lib/language/languages';

export default {
  'verify.title': ['Verify a file', 'Datei prüfen'],
  'verify.lead': [
    'Is this file one of ours, unchanged? To check without trusting this server, run “nachweis verify” on your own machine.',
    'Stammt diese Datei von uns, und ist sie unverändert? Ohne diesem Server zu vertrauen, prüfen Sie mit „nachweis verify“ auf Ihrem eigenen Rechner.',
  ],
  'verify.drop': ['Drop an export here, or choose one', 'Export hier ablegen oder auswählen'],
  'verify.pin': ['Fingerprint of the expected certificate', 'Fingerabdruck des erwarteten Zertifikats'],
  'verify.pinHint': [
    'Optional. Enter it first, as the organisation gave it to you.',
    'Optional. Geben Sie ihn zuerst ein, so wie die Organisation ihn genannt hat.',
  ],
  'verify.passed': ['No fault was found in {name}.', 'In {name} wurde kein Mangel gefunden.'],
  'verify.outdated': [
    '{name} is genuine, but must no longer be passed on.',
    '{name} ist echt, darf aber nicht mehr weitergegeben werden.',
  ],
  'verify.failed': ['{name} does not pass.', '{name} besteht die Prüfung nicht.'],
  'verify.result.holds': ['Holds', 'Bestätigt'],
  'verify.result.open': ['Open', 'Offen'],
  'verify.result.fails': ['Fails', 'Mangel'],
  'verify.changed': ['Entry {index} was changed.', 'Eintrag {index} wurde verändert.'],
  'verify.moved': [
    'Entry {index} was reordered: it belongs at position {from}.',
    'Eintrag {index} wurde umgestellt: Er gehört an Position {from}.',
  ],
  'verify.removed': ['Entry {index} was removed.', 'Eintrag {index} wurde entfernt.'],
  'verify.erased': [
    'Entry {index} was emptied or replaced, and no logged erasure covers that.',
    'Eintrag {index} wurde geleert oder ersetzt, ohne dass eine protokollierte Löschung das deckt.',
  ],
  'verify.unlisted': [
    'Entry {index} is missing from the list of events, or listed as another.',
    'Eintrag {index} fehlt in der Liste der Ereignisse oder steht dort als ein anderes.',
  ],
  'verify.document': [
    'The stored {kind} {id} differs from log entry {index}.',
    'Das gespeicherte Objekt {kind} {id} weicht vom Protokolleintrag {index} ab.',
  ],
  'verify.rewritten': [
    'Among entries {from} to {to}, something was rewritten together with its hash.',
    'Unter den Einträgen {from} bis {to} wurde etwas samt seinem Hashwert umgeschrieben.',
  ],
  'verify.truncated': [
    'The log was truncated: it has {size} entries and once had {expected}. Entry {size} is the first that was removed.',
    'Das Protokoll wurde gekürzt: Es hat {size} Einträge und hatte einmal {expected}. Eintrag {size} ist der erste entfernte.',
  ],
  'verify.diverges': [
    'History was rewritten: the first {size} entries are not those that the checkpoint signed.',
    'Die Historie wurde umgeschrieben: Die ersten {size} Einträge sind nicht die, die der Prüfpunkt signiert hat.',
  ],
  'verify.extends': [
    'The log extends the checkpoint of {size} entries: none of them was changed or removed.',
    'Das Protokoll setzt den Prüfpunkt mit {size} Einträgen fort: Keiner davon wurde verändert oder entfernt.',
  ],
  'verify.noProof': [
    'This file holds no proof back to a log of {size} entries. An audit pack has one for each earlier export of its installation.',
    'Diese Datei enthält keinen Beweis zurück zu einem Protokoll mit {size} Einträgen. Ein Prüfpaket enthält einen für jeden früheren Export seiner Installation.',
  ],
  'verify.logHolds': [
    'The log is whole: {size} entries, {erased} of them erased on record, {checkpoints} signed checkpoints, root {root}.',
    'Das Protokoll ist vollständig: {size} Einträge, davon {erased} protokolliert gelöscht, {checkpoints} signierte Prüfpunkte, Wurzel {root}.',
  ],
  'verify.noWitness': [
    'Somebody with the database and the key could have rewritten it all. Give an earlier export with --since to rule that out.',
    'Wer Datenbank und Schlüssel hat, könnte alles umgeschrieben haben. Ein früherer Export mit --since schließt das aus.',
  ],
  'verify.unsigned': ['The PDF carries no signature.', 'Das PDF trägt keine Signatur.'],
  'verify.signature': [
    'The signature does not match: the file was changed after it was signed.',
    'Die Signatur passt nicht: Die Datei wurde nach dem Signieren verändert.',
  ],
  'verify.appended': [
    '{bytes} bytes were appended after the signature.',
    'Nach der Signatur wurden {bytes} Bytes angehängt.',
  ],
  'verify.intact': [
    'The signature covers the whole file, and no byte has changed.',
    'Die Signatur umfasst die ganze Datei, und kein Byte wurde verändert.',
  ],
  'verify.foreign': [
    'This is no export or checkpoint that Nachweis made, or it is damaged.',
    'Dies ist kein Export oder Prüfpunkt von Nachweis, oder die Datei ist beschädigt.',
  ],
  'verify.dataUnsigned': [
    'The file carries no signature, so it cannot be shown to be unchanged. It was saved again or edited, or made before JSON and XLSX were signed. Ask for a new export, or have this one checked on the installation that made it.',
    'Die Datei trägt keine Signatur; dass sie unverändert ist, lässt sich nicht belegen. Sie wurde neu gespeichert oder bearbeitet oder stammt aus der Zeit, bevor JSON und XLSX signiert wurden. Erbitten Sie einen neuen Export oder lassen Sie diesen auf der Installation prüfen, die ihn erstellt hat.',
  ],
  'verify.unsignedNotOurs': [
    'The file carries no signature, and is none of those that this installation exported. It was changed or saved again, or comes from elsewhere.',
    'Die Datei trägt keine Signatur und ist keine derer, die diese Installation exportiert hat. Sie wurde verändert oder neu gespeichert oder stammt von anderswo.',
  ],
  'verify.byHash': [
    'It was made before this format was signed, so only this installation can vouch for it. An outside reader needs a new export.',
    'Sie entstand, bevor dieses Format signiert wurde; nur diese Installation kann sie bestätigen. Außenstehende brauchen einen neuen Export.',
  ],
  'verify.archive': [
    'The archive is not as Nachweis wrote it: it was changed, cut or packed again.',
    'Das Archiv ist nicht so, wie Nachweis es geschrieben hat: Es wurde verändert, gekürzt oder neu gepackt.',
  ],
  'verify.packFile': ['{name} was changed, added or removed.', '{name} wurde verändert, hinzugefügt oder entfernt.'],
  'verify.excluded': ['The proof for entry {index} does not hold.', 'Der Beweis für Eintrag {index} trägt nicht.'],
  'verify.included': [
    'All {count} cited entries are in that log. {withheld} are proved by their hash alone: the pack leaves their content out.',
    'Alle {count} zitierten Einträge stehen in diesem Protokoll. {withheld} sind nur durch ihren Hashwert belegt: Ihren Inhalt enthält das Paket nicht.',
  ],
  'verify.checkpoint': ['A checkpoint’s signature does not match.', 'Die Signatur eines Prüfpunkts passt nicht.'],
  'verify.checkpointHolds': [
    'Its checkpoint is signed: {size} log entries at {at}, root {root}.',
    'Der Prüfpunkt ist signiert: {size} Protokolleinträge am {at}, Wurzel {root}.',
  ],
  'verify.trusted': [
    'The signer is the one you trust: {subject}, SHA-256 {fingerprint}.',
    'Signiert hat, wem Sie vertrauen: {subject}, SHA-256 {fingerprint}.',
  ],
  'verify.untrusted': [
    'The signer is not the one you trust: {subject}, SHA-256 {fingerprint}.',
    'Signiert hat nicht, wem Sie vertrauen: {subject}, SHA-256 {fingerprint}.',
  ],
  'verify.unestablished': [
    'The signer is not established, because no certificate was pinned. It calls itself {subject}, SHA-256 {fingerprint}.',
    'Wer signiert hat, steht nicht fest, da kein Zertifikat vorgegeben wurde. Das Zertifikat nennt {subject}, SHA-256 {fingerprint}.',
  ],
  'verify.stamp': [
    'The time stamp cannot be verified: it is damaged, belongs to another signature, or uses a method other than RSA or ECDSA with SHA-2.',
    'Der Zeitstempel lässt sich nicht prüfen: Er ist beschädigt, gehört zu einer anderen Signatur oder nutzt ein anderes Verfahren als RSA oder ECDSA mit SHA-2.',
  ],
  'verify.stamped': [
    'It is time-stamped {at} by {by}. Whether to trust that authority is not checked.',
    'Zeitstempel vom {at}, ausgestellt von {by}. Ob dieser Dienst vertrauenswürdig ist, wird nicht geprüft.',
  ],
  'verify.unstamped': [
    'It has no time stamp, so its date is the signer’s word.',
    'Es fehlt ein Zeitstempel; das Datum ist eine Angabe des Signierenden.',
  ],
  'verify.checkpointOnly': [
    'This is a checkpoint of the log alone. It holds no record.',
    'Dies ist nur ein Prüfpunkt des Protokolls. Er enthält kein Verzeichnis.',
  ],
  'verify.ours': [
    'This installation made it, byte for byte: export {id}, by {by}, {at}.',
    'Diese Installation hat die Datei Byte für Byte so erstellt: Export {id}, von {by}, {at}.',
  ],
  'verify.notOurs': [
    'It is not one of ours: it was signed with a key that this installation has never used.',
    'Die Datei stammt nicht von uns: Sie wurde mit einem Schlüssel signiert, den diese Installation nie verwendet hat.',
  ],
  'verify.unlistedFile': [
    'It is signed with a key of this installation, but is not in the list of exports. That is so for a checkpoint, and for the PDF out of an audit pack.',
    'Sie ist mit einem Schlüssel dieser Installation signiert, steht aber nicht in der Liste der Exporte. Das gilt für Prüfpunkte und für das PDF aus einem Prüfpaket.',
  ],
  'verify.withdrawn': [
    'This export has since been withdrawn. Do not rely on it or pass it on, and delete your copy.',
    'Dieser Export wurde inzwischen zurückgezogen. Stützen Sie sich nicht darauf, geben Sie ihn nicht weiter und löschen Sie Ihre Kopie.',
  ],
  'verify.holdsErased': [
    'It holds a text that has since been erased. Do not pass it on; make a new export.',
    'Die Datei enthält einen inzwischen gelöschten Text. Geben Sie sie nicht weiter, sondern erstellen Sie einen neuen Export.',
  ],
  'verify.damaged': ['The backup cannot be used: {cause}.', 'Die Sicherung ist unbrauchbar: {cause}.'],
  'verify.history': [
    'The stored history of findings and evidence was changed, at or before its row {index}. Restore a backup.',
    'Der gespeicherte Verlauf der Feststellungen und Belege wurde verändert, in oder vor Zeile {index}. Spielen Sie eine Sicherung zurück.',
  ],
  'verify.readModel': [
    'What is stored of the {kind} {id} is not what its history says. Run “nachweis rebuild”.',
    'Der gespeicherte Stand von {kind} {id} weicht von seinem Verlauf ab. Führen Sie „nachweis rebuild“ aus.',
  ],
  'verify.setAside': [
    'The former database is kept as {file}. Erasures reach it there. Delete it once you are content.',
    'Die bisherige Datenbank liegt unter {file}. Löschungen erreichen sie dort. Entfernen Sie die Datei, sobald alles stimmt.',
  ],
  'verify.erasedAgain': [
    'What was erased since the backup is erased in it too: {count} entries.',
    'Was seit der Sicherung gelöscht wurde, ist auch in ihr gelöscht: {count} Einträge.',
  ],
  'verify.noErasures': [
    'This data folder knows of no erasure. If there was one since the backup, restore again with --erasures and the erasures.json of the former folder.',
    'Dieser Datenordner kennt keine Löschung. Gab es seit der Sicherung eine, wiederholen Sie die Wiederherstellung mit --erasures und der erasures.json des früheren Ordners.',
  ],
  'verify.again': ['Check {name} again', '{name} erneut prüfen'],
} as const satisfies Record<string, Bilingual>;
