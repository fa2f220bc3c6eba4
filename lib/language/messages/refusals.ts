import type { Bilingual } from '../languages';

export const refusals = {
  'refusal.field': ['{field}: {cause}', '{field}: {cause}'],
  'refusal.missing': ['{field} is missing.', '{field} fehlt.'],
  'refusal.not-object': ['{field} must be a JSON object.', '{field} muss ein JSON-Objekt sein.'],
  'refusal.not-text': [
    '{field} must be a string that is not empty.',
    '{field} muss eine nicht leere Zeichenkette sein.',
  ],
  'refusal.reference': [
    '{field} names something that does not exist.',
    '{field} verweist auf etwas, das es nicht gibt.',
  ],
  'refusal.choice': [
    '{field}: “{value}” is not one of {allowed}.',
    '{field}: „{value}“ ist keiner der Werte {allowed}.',
  ],
  'refusal.cursor': ['cursor is not one that this list gave out.', 'cursor stammt nicht aus dieser Liste.'],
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
  'refusal.unreadable': [
    'The file cannot be read beyond this point: {cause}',
    'Die Datei lässt sich ab hier nicht lesen: {cause}',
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
  'refusal.body-too-large': [
    'The body is larger than the limit of {limit} MiB.',
    'Der Inhalt ist größer als die Grenze von {limit} MiB.',
  ],
  'refusal.too-many-events': [
    'The batch holds more than the limit of {limit, number} events.',
    'Der Stapel enthält mehr als die erlaubten {limit, number} Ereignisse.',
  ],
  'refusal.too-deep': [
    'The JSON is nested deeper than the limit of {limit} levels.',
    'Das JSON ist tiefer verschachtelt als die erlaubten {limit} Ebenen.',
  ],
  'refusal.encoding': [
    'Content-Encoding “{encoding}” is not supported. Use gzip or none.',
    'Content-Encoding „{encoding}“ wird nicht unterstützt. Verwenden Sie gzip oder keines.',
  ],
  'refusal.gzip': ['The body is not valid gzip: {cause}', 'Der Inhalt ist kein gültiges gzip: {cause}'],
  'refusal.hung-up': [
    'The connection ended before the whole body had arrived. Nothing of it was stored.',
    'Die Verbindung endete, bevor der ganze Inhalt angekommen war. Nichts davon wurde gespeichert.',
  ],
  'refusal.overloaded': [
    'The server is busy and stored nothing from this request. Send it again shortly.',
    'Der Server ist ausgelastet und hat aus dieser Anfrage nichts gespeichert. Senden Sie sie gleich noch einmal.',
  ],
  'refusal.fault': [
    'Something went wrong on our side. The server’s log has the cause.',
    'Auf unserer Seite ist etwas schiefgegangen. Die Ursache steht im Serverprotokoll.',
  ],
  'refusal.method': ['This route takes {allowed}.', 'Diese Route erlaubt {allowed}.'],
  'refusal.no-key': [
    'No API key was sent. Send “Authorization: Bearer KEY”, or sign in.',
    'Es wurde kein API-Schlüssel gesendet. Senden Sie „Authorization: Bearer KEY“ oder melden Sie sich an.',
  ],
  'refusal.unknown-key': ['The API key is not known here.', 'Der API-Schlüssel ist hier nicht bekannt.'],
  'refusal.revoked-key': ['The API key has been revoked.', 'Der API-Schlüssel wurde widerrufen.'],
  'refusal.forbidden': [
    'The role {held} may not do this. It takes one of: {needed}.',
    'Die Rolle {held} darf das nicht. Nötig ist eine von: {needed}.',
  ],
  'refusal.namespace': [
    'job.namespace: this key may not send for “{namespace}”, only for {allowed}.',
    'job.namespace: Dieser Schlüssel darf nicht für „{namespace}“ senden, nur für {allowed}.',
  ],
  'refusal.cross-site': [
    'A change must come from a page of this app, or carry an API key.',
    'Eine Änderung muss von einer Seite dieser Anwendung kommen oder einen API-Schlüssel tragen.',
  ],
  'refusal.link-spent': [
    'This link has been used or has expired. Ask for a new one.',
    'Dieser Link ist verbraucht oder abgelaufen. Bitten Sie um einen neuen.',
  ],
  'refusal.email-taken': ['{email} already has an account.', 'Für {email} gibt es schon ein Konto.'],
  'refusal.last-admin': [
    'This would leave no admin. Make somebody else an admin first.',
    'Danach gäbe es keine Administration mehr. Geben Sie die Rolle zuerst einer anderen Person.',
  ],
  'refusal.not-owner': [
    'Only the activity’s owner and the DPO may change it.',
    'Nur die zuständige Person und der Datenschutz dürfen diese Tätigkeit ändern.',
  ],
  'refusal.changed-meanwhile': [
    '{by} changed this after you opened it. Nothing was saved. Copy what you typed, reload the page and try again.',
    '{by} hat das geändert, nachdem Sie es geöffnet haben. Es wurde nichts gespeichert. Kopieren Sie Ihre Eingabe, laden Sie die Seite neu und versuchen Sie es noch einmal.',
  ],
  'refusal.evidence-meanwhile': [
    'New evidence changed this draft after you opened it. Nothing was saved. Reload the page and look at it again.',
    'Neue Belege haben den Entwurf geändert, nachdem Sie ihn geöffnet haben. Es wurde nichts gespeichert. Laden Sie die Seite neu und prüfen Sie ihn noch einmal.',
  ],
  'refusal.retired': [
    'The activity is retired. Start a new draft of it first.',
    'Die Tätigkeit ist beendet. Beginnen Sie zuerst einen neuen Entwurf.',
  ],
  'refusal.step': [
    'An activity that is {status} cannot take the step “{step}”.',
    'Dieser Schritt ist im jetzigen Status der Tätigkeit nicht möglich. Laden Sie die Seite neu.',
  ],
  'refusal.incomplete': [
    'It cannot be approved while Art. 30 items are unanswered: {missing}.',
    'Die Freigabe ist nicht möglich, solange Pflichtangaben nach Art. 30 fehlen. Sie stehen unter „Noch offen“.',
  ],
  'refusal.two-people': [
    'Two people are required: one submits the draft, and another approves it.',
    'Es gilt das Vier-Augen-Prinzip: Eine Person reicht den Entwurf ein, eine andere gibt ihn frei.',
  ],
  'refusal.never-approved': [
    'This activity has no approved version in force.',
    'Für diese Tätigkeit gilt keine freigegebene Fassung.',
  ],
  'refusal.name-taken': [
    'The catalogue already has an entry that goes by “{name}”.',
    'Im Katalog gibt es schon einen Eintrag, der „{name}“ heißt.',
  ],
  'refusal.in-use': ['The entry is still used by: {by}.', 'Der Eintrag wird noch verwendet von: {by}.'],
  'refusal.destination': [
    'Give exactly one of activityId, newActivity and reason.',
    'Geben Sie genau eines an: activityId, newActivity oder reason.',
  ],
  'refusal.merge-self': [
    'An activity cannot be merged with itself.',
    'Eine Tätigkeit lässt sich nicht mit sich selbst zusammenführen.',
  ],
  'refusal.merge-roles': [
    'A controller’s and a processor’s activity belong in different registers and cannot be merged.',
    'Tätigkeiten als Verantwortlicher und als Auftragsverarbeiter gehören in verschiedene Verzeichnisse und lassen sich nicht zusammenführen.',
  ],
  'refusal.split-nothing': [
    'Choose at least one purpose or job to move.',
    'Wählen Sie mindestens einen Zweck oder Job aus.',
  ],
  'refusal.suggestion-gone': [
    'Some of these suggestions have been answered or no longer apply. Reload the page.',
    'Einige dieser Vorschläge sind schon beantwortet oder gelten nicht mehr. Laden Sie die Seite neu.',
  ],
  'refusal.export-both': [
    'Give activityId or entityId, not both.',
    'Geben Sie activityId oder entityId an, nicht beides.',
  ],
  'refusal.export-not-ready': [
    'The export has no file: its status is {status}.',
    'Der Export hat keine Datei, sein Status ist {status}.',
  ],
  'refusal.export-interrupted': [
    'Rendering was interrupted {attempts} times. Check the server’s memory and log.',
    'Die Erstellung wurde {attempts}-mal unterbrochen. Prüfen Sie Arbeitsspeicher und Protokoll des Servers.',
  ],
  'refusal.import-empty': [
    'The file holds no rows below a header.',
    'Die Datei enthält keine Zeilen unter einer Kopfzeile.',
  ],
  'refusal.import-no-name': [
    'No column is read as the activity’s name or purpose. Check the header row, and choose the column that holds the names.',
    'Keine Spalte wird als Bezeichnung oder Zweck gelesen. Prüfen Sie die Kopfzeile und wählen Sie die Spalte mit den Bezeichnungen.',
  ],
  'refusal.import-mapping': [
    'mapping must have one entry for each of the {columns} columns.',
    'mapping braucht einen Eintrag für jede der {columns} Spalten.',
  ],
  'refusal.import-binary': [
    'The file is neither XLSX nor text. Save it as XLSX or CSV, or choose UTF-16 if that is its encoding.',
    'Die Datei ist weder XLSX noch Text. Speichern Sie sie als XLSX oder CSV, oder wählen Sie UTF-16, falls sie so kodiert ist.',
  ],
  'refusal.import-encoding': [
    'The file is not valid {encoding} throughout. Save it as UTF-8, or choose its encoding.',
    'Die Datei ist nicht durchgehend gültiges {encoding}. Speichern Sie sie als UTF-8, oder wählen Sie ihre Kodierung.',
  ],
  'refusal.import-other-format': [
    'The file is in a format that cannot be read here, such as XLS, ODS, PDF, HTML or gzip, or it has a password. Save it as XLSX or CSV.',
    'Das Dateiformat lässt sich hier nicht lesen (etwa XLS, ODS, PDF, HTML oder gzip), oder die Datei hat ein Kennwort. Speichern Sie sie als XLSX oder CSV.',
  ],
  'refusal.import-xlsx': [
    'The file is damaged or is no XLSX workbook: {cause}',
    'Die Datei ist beschädigt oder keine XLSX-Arbeitsmappe: {cause}',
  ],
  'refusal.import-quotes': [
    'Row {row} has a quotation mark that is not closed or not doubled. Correct it, or save the file as XLSX.',
    'In Zeile {row} ist ein Anführungszeichen nicht geschlossen oder nicht verdoppelt. Korrigieren Sie das oder speichern Sie die Datei als XLSX.',
  ],
  'refusal.import-unpacks': [
    'The workbook is too large to read. Copy the register’s cells into a new one.',
    'Die Arbeitsmappe ist zu groß zum Einlesen. Kopieren Sie die Zellen des Verzeichnisses in eine neue.',
  ],
  'refusal.import-damaged': [
    'The export cannot be read back: {cause}',
    'Der Export lässt sich nicht einlesen: {cause}',
  ],
  'refusal.import-foreign-json': [
    'This JSON is not a Nachweis export. To load events, use “nachweis import”.',
    'Dieses JSON ist kein Nachweis-Export. Ereignisse laden Sie mit „nachweis import“.',
  ],
  'refusal.import-newer': [
    'The export has format version {version}. Upgrade Nachweis to read it.',
    'Der Export hat die Formatversion {version}. Aktualisieren Sie Nachweis, um ihn zu lesen.',
  ],
  'notFound.page': ['There is no such page.', 'Diese Seite gibt es nicht.'],
  'notFound.route': [
    'There is no such route. See /api/v1/openapi.json.',
    'Diese Route gibt es nicht. Siehe /api/v1/openapi.json.',
  ],
  'notFound.activity': [
    'There is no such activity, or there was none at that date.',
    'Diese Tätigkeit gibt es nicht, oder es gab sie zu diesem Datum nicht.',
  ],
  'notFound.version': ['There is no such approved version.', 'Diese freigegebene Fassung gibt es nicht.'],
  'notFound.dataset': [
    'No dataset “{name}” is known in the namespace “{namespace}”.',
    'Im Namensraum „{namespace}“ ist kein Datenbestand „{name}“ bekannt.',
  ],
  'notFound.event': ['There is no such event.', 'Dieses Ereignis gibt es nicht.'],
  'notFound.finding': ['There is no such finding.', 'Diese Feststellung gibt es nicht.'],
  'notFound.export': ['There is no such export.', 'Diesen Export gibt es nicht.'],
  'notFound.entity': ['There is no such legal entity.', 'Diese Gesellschaft gibt es nicht.'],
  'notFound.entry': ['There is no such catalogue entry.', 'Diesen Katalogeintrag gibt es nicht.'],
  'notFound.template': ['There is no such template.', 'Diese Vorlage gibt es nicht.'],
  'notFound.rule': ['There is no such rule.', 'Diese Regel gibt es nicht.'],
  'notFound.alias': ['There is no such alias.', 'Diese Zuordnung gibt es nicht.'],
  'notFound.user': ['There is no such user.', 'Dieses Konto gibt es nicht.'],
  'notFound.key': ['There is no such key.', 'Diesen Schlüssel gibt es nicht.'],
  'notFound.certificate': [
    'There is no certificate yet. It is made with the first PDF.',
    'Es gibt noch kein Zertifikat. Es entsteht mit dem ersten PDF.',
  ],
  'refusal.no-threshold': ['threshold: the rule {rule} has none.', 'threshold: Die Regel {rule} hat keine Schwelle.'],
  'refusal.expiry': [
    'expiresOn: an accepted risk needs a last day that is not in the past.',
    'expiresOn: Ein akzeptiertes Risiko braucht einen letzten Tag, der nicht in der Vergangenheit liegt.',
  ],
  'refusal.closes-itself': [
    'A gap or drift closes itself once its cause is gone. Until then it can be acknowledged, accepted or dismissed.',
    'Eine Lücke oder Abweichung schließt sich selbst, sobald ihre Ursache entfällt. Bis dahin kann sie zur Kenntnis genommen, akzeptiert oder verworfen werden.',
  ],
  'refusal.private-key': [
    'publicKey: this is a private key. It was not stored. Give its public half.',
    'publicKey: Dies ist ein privater Schlüssel. Er wurde nicht gespeichert. Geben Sie den öffentlichen Teil an.',
  ],
  'refusal.public-key': [
    'publicKey: expected exactly one armoured OpenPGP key, or one line of an SSH .pub file.',
    'publicKey: Erwartet wird genau ein OpenPGP-Schlüssel in Textform oder eine Zeile einer SSH-.pub-Datei.',
  ],
  'notFound.meeting': ['There is no such meeting.', 'Diese Sitzung gibt es nicht.'],
  'notFound.repository': ['There is no such repository.', 'Dieses Repository gibt es nicht.'],
  'notFound.channel': ['There is no such channel.', 'Diesen Kanal gibt es nicht.'],
  'notFound.delivery': ['There is no such delivery.', 'Diese Zustellung gibt es nicht.'],
  'refusal.erased': [
    'This event was erased. The audit trail says when and why.',
    'Dieses Ereignis wurde gelöscht. Wann und warum, steht im Protokoll.',
  ],
  'refusal.log-range': [
    'The log has {size} entries. Ask for an entry below the size, and for sizes in rising order.',
    'Das Protokoll hat {size} Einträge. Fragen Sie nach einem Eintrag unterhalb der Größe und nach Größen in aufsteigender Folge.',
  ],
  'refusal.reason-repeats': [
    'reason: it holds the text that is to be erased, and would keep it in the log.',
    'Die Begründung enthält den zu löschenden Text und würde ihn im Protokoll erhalten.',
  ],
  'refusal.key-file': [
    'The key file cannot be used; check its password. Cause: {cause}',
    'Die Schlüsseldatei ist nicht verwendbar; prüfen Sie das Passwort. Ursache: {cause}',
  ],
  'refusal.certificate-dates': [
    'The signing certificate is valid only from {from} to {to}. An admin has to load another.',
    'Das Signaturzertifikat gilt nur von {from} bis {to}. Die Administration muss ein anderes laden.',
  ],
  'refusal.signing': ['The PDF could not be signed: {cause}', 'Das PDF konnte nicht signiert werden: {cause}'],
  'refusal.stamping': [
    'The PDF could not be signed and time-stamped by {authority}: {cause}',
    'Das PDF konnte nicht signiert und von {authority} mit Zeitstempel versehen werden: {cause}',
  ],
  'refusal.other-secret': [
    'A stored secret cannot be decrypted: NACHWEIS_SECRET or secret.key is not the one that it was stored with.',
    'Ein gespeichertes Geheimnis lässt sich nicht entschlüsseln: NACHWEIS_SECRET oder secret.key ist nicht mehr dasselbe.',
  ],
  'refusal.past-day': ['expiresOn: the day is in the past.', 'expiresOn: Der Tag liegt in der Vergangenheit.'],
  'notFound.link': ['This link has expired or was withdrawn.', 'Dieser Link ist abgelaufen oder wurde zurückgezogen.'],
  'refusal.storage': [
    'The database cannot be written at present; its disk may be full. Try again later.',
    'Die Datenbank lässt sich derzeit nicht beschreiben; womöglich ist der Speicher voll. Versuchen Sie es später erneut.',
  ],
  'refusal.veiled': [
    'This names a namespace that is hidden from you.',
    'Dies nennt einen Namensraum, der für Sie verborgen ist.',
  ],
  'refusal.join-shape': [
    'Give two different datasets, or two different namespaces with no names.',
    'Geben Sie zwei verschiedene Datenbestände an oder zwei verschiedene Namensräume ohne Namen.',
  ],
  'refusal.production-only': ['This applies to production only.', 'Dies gilt nur für die Produktion.'],
  'refusal.map': ['map: “{line}” is not of the form FROM=TO.', 'map: „{line}“ hat nicht die Form VON=NACH.'],
  'refusal.connection': ['The connection failed. {cause}', 'Die Verbindung ist fehlgeschlagen. {cause}'],
  'refusal.no-relay': ['Only a relay can send again.', 'Nur eine Weiterleitung kann erneut senden.'],
  'notFound.connector': ['There is no such connector.', 'Diesen Konnektor gibt es nicht.'],
  'refusal.rebuilding': [
    'The stored events are being read again, so the lineage is incomplete. Try again when that has ended.',
    'Die gespeicherten Ereignisse werden neu gelesen, die Datenherkunft ist daher unvollständig. Versuchen Sie es danach noch einmal.',
  ],
  'refusal.fold-everything': [
    'name: The pattern needs a word besides its stars, or it would make everything one.',
    'name: Das Muster braucht außer Sternen ein Wort, sonst würde alles eins.',
  ],
  'refusal.manifest': [
    'This is no dbt manifest that can be read: {cause}',
    'Das ist kein lesbares dbt-Manifest: {cause}',
  ],
  'refusal.manifest-too-large': ['A dbt manifest may have {limit} MiB.', 'Ein dbt-Manifest darf {limit} MiB haben.'],
  'refusal.manifest-namespace': [
    'The manifest’s tables are in several warehouses: {namespaces}. Name one as its namespace (--namespace).',
    'Die Tabellen des Manifests liegen in mehreren Systemen: {namespaces}. Geben Sie eines als Namensraum an (--namespace).',
  ],
} as const satisfies Record<string, Bilingual>;
