/** English words, German words, and short forms that take no endings. A phrase is written as one word. */
export type Words = [english: string, german?: string, short?: string];

/**
 * What must hold for a word to mean personal data.
 * - `always`: nothing; only people have a surname.
 * - `usually`: it does not belong to a site, such as a warehouse or a server.
 * - `near`: it belongs to a person, or to a record of something that a person did.
 * - `own`: it belongs to the person directly. `customers.name` does, `customers.plan_name` does not.
 * - `postal`: it stands in or beside an address.
 * - `written`: it belongs to a person or to a message.
 * - `card`: it belongs to a means of payment.
 */
export type Condition = 'always' | 'usually' | 'near' | 'own' | 'postal' | 'written' | 'card';

/** The words for what is known about a person, by data category. */
export const ATTRIBUTES: Record<string, Partial<Record<Condition, Words>>> = {
  name: {
    always: [
      `firstname lastname surname forename givenname familyname middlename maidenname middleinitial birthname
      salutation honorific personname nameoncard cardholder cardholdername`,
      'vorname nachname familienname geburtsname rufname zuname maedchenname anrede briefanrede namenszusatz',
      'fname lname mname vname nname vorna nachn anred',
    ],
    usually: [
      'fullname realname preferredname username screenname fromname toname',
      'benutzername nutzername',
      'uname ernam aenam',
    ],
    own: [
      `name displayname friendlyname nickname legalname formattedname shortname sortablename publicname initials
      nameprefix namesuffix clientname`,
      'anzeigename spitzname kurzname titel initialen kuerzel',
      'namen nm nick inits',
    ],
  },
  contact: {
    usually: [
      `email emailaddress mailaddress phone telephone phonenumber mobilenumber mobilephone cellphone cellnumber
      homephone workphone officephone businessphone businessemail contactnumber smsnumber whatsappnumber fax landline
      directdial callerid fromnumber tonumber replyto contactinfo contactdetails
      userprincipalname`,
      `emailadresse mailadresse telefon telefonnummer telefax rufnummer handy handynummer mobilnummer mobiltelefon
      mobilfunk festnetz durchwahl kontaktdaten`,
      'mail tel telnr telno msisdn telf telfx smtpaddr bcc',
    ],
    own: [
      `mobile cell sms whatsapp skype twitter linkedin facebook instagram telegram twitterhandle socialprofile pager`,
      'mobil xing',
    ],
    written: ['', '', 'cc'],
  },
  address: {
    always: ['homeaddress residentialaddress', 'wohnort wohnsitz wohnanschrift privatanschrift meldeadresse'],
    usually: [
      `address street streetaddress streetname addressline housenumber postcode postalcode zipcode zip pobox
      postaladdress`,
      'adresse anschrift strasse hausnummer postleitzahl postfach adresszusatz adresszeile',
      'addr adr plz hausnr hnr stras pstlz pfach',
    ],
    near: [
      `city cityname town hometown country countryname countrycode countryregion province county suburb locality
      residence`,
      'ort stadt land bundesland ortsteil stadtteil landkreis kanton laenderkennzeichen laendercode ortsname',
    ],
    postal: [
      `state statename statecode region regionname district neighborhood neighbourhood apartment suite building floor
      postal prefecture municipality administrativearea`,
      'staat bezirk gemeinde etage stockwerk',
      'str apt regio lkz',
    ],
  },
  birth: {
    always: [
      `birth birthdate birthday dateofbirth birthplace placeofbirth birthyear yearofbirth birthcountry countryofbirth
      birthcity`,
      'geburt geburtsdatum geburtstag geburtsort geburtsland geburtsjahr gebdatum',
      'dob bday gebdat gebort gbdat gbort gblnd geboren geborenam geborenin bornon bornat',
    ],
    own: ['born', 'jahrgang', 'geb yob'],
  },
  demographic: {
    always: [
      'maritalstatus civilstatus nationality citizenship pronoun genderidentity',
      'familienstand staatsangehoerigkeit staatsbuergerschaft nationalitaet muttersprache anzahlkinder kinderzahl',
      'famst natio anzkd',
    ],
    usually: ['gender sex', 'geschlecht', 'gesch'],
    own: ['age agerange agegroup nativelanguage householdsize numberofchildren', 'alter altersgruppe'],
  },
  identifier: {
    always: ['', 'personalnummer personalnr', 'pernr persnr kunnr kdnr manr'],
    usually: [
      'policynumber loyaltynumber loyaltycard membershipnumber badgenumber',
      'matrikelnummer versicherungsnummer versicherungsscheinnummer versicherungsscheinnr',
    ],
  },
  'official-id': {
    always: [
      `socialsecurity passport nationalid nationalinsurance driverslicense driverlicense drivinglicence driverslicence
      governmentid identitycard idcard personalid residencepermit`,
      `steuerid steueridentifikationsnummer sozialversicherungsnummer svnummer rentenversicherungsnummer
      versichertennummer ausweisnummer personalausweis reisepass passnummer fuehrerschein aufenthaltstitel`,
      'ssn nino svnr rvnr kvnr ahvnr cpf aadhaar',
    ],
    usually: ['taxid taxnumber taxpayerid licenseplate', 'steuernummer steuernr kfzkennzeichen', 'stcd'],
    own: ['idnumber vatnumber vatid', '', 'tin ustid'],
  },
  bank: {
    usually: [
      `bankaccount accountnumber cardnumber creditcard debitcard routingnumber sortcode accountholder
      accountholdername bankdetails lastfour maskedpan`,
      `kontonummer kontonr kontoinhaber bankverbindung bankkonto bankdaten kreditkarte kartennummer karteninhaber
      mandatsreferenz`,
      'iban ccnumber ccnum cvv cvc ktonr bankn',
    ],
    near: ['bankname bankcode swiftcode', 'bankleitzahl kreditinstitut', 'bic blz bankl'],
    card: [
      'expmonth expyear expirymonth expiryyear expirationmonth expirationyear expiry expirationdate expirydate',
      'ablaufdatum',
      'pan bin iin',
    ],
  },
  financial: {
    own: ['balance creditlimit income networth debt', 'einkommen kontostand kreditlimit vermoegen beitrag schulden'],
    usually: ['annualincome householdincome', 'nettoeinkommen haushaltseinkommen pfaendung'],
  },
  salary: {
    usually: [
      'salary wage grosspay netpay basepay payrate payslip remuneration',
      `gehalt bruttogehalt nettogehalt bruttolohn nettolohn lohn entgelt steuerklasse lohnsteuer gesamtbrutto
      steuerbrutto kinderfreibetrag solidaritaetszuschlag verguetung entgeltgruppe tarifgruppe`,
      'stkl stklasse soli kvbeitrag rvbeitrag avbeitrag pvbeitrag svbrutto',
    ],
    own: ['compensation bonus hourlyrate paygrade', 'zulage praemie stundensatz auszahlungsbetrag'],
  },
  employment: {
    usually: [
      'hiredate dateofhire employmentstatus employmenttype employmenthistory',
      'krankenkasse eintrittsdatum austrittsdatum berufsbezeichnung beschaeftigungsart',
    ],
    own: [
      'jobtitle occupation profession employer department seniority terminationdate',
      'beruf taetigkeit arbeitgeber abteilung eintritt austritt probezeit',
    ],
  },
  'working-time': {
    usually: [
      'hoursworked workedhours overtime absence timeoff clockin clockout vacationdays leavebalance',
      'arbeitszeit ueberstunden fehlzeit fehltage urlaubstage resturlaub urlaubsanspruch gleitzeit abwesenheit',
    ],
    own: ['weeklyhours', 'wochenstunden iststunden arbeitsstunden kommen gehen pause urlaub'],
  },
  application: {
    usually: [
      'coverletter curriculumvitae',
      'lebenslauf anschreiben zeugnis zeugnisse bewerbungsunterlagen gehaltswunsch',
    ],
    own: ['resume education degree rejectionreason', 'abschluss ausbildung qualifikation absagegrund', 'cv'],
  },
  communication: {
    written: [
      'note comment body transcript remark bio biography',
      'notiz bemerkung anmerkung kommentar betreff freitext',
    ],
  },
  usage: {
    usually: ['browsinghistory searchhistory', 'suchverlauf'],
  },
  'online-id': {
    always: ['cookieid advertisingid', '', 'idfa idfv gaid aaid adid'],
    usually: [
      `ip ipaddress remoteaddress deviceid anonymousid distinctid devicetoken pushtoken devicefingerprint macaddress`,
      'ipadresse macadresse geraeteid geraetekennung',
      'ipaddr remoteaddr ipv imei imsi udid androidid xforwardedfor',
    ],
    near: ['cookie'],
  },
  credentials: {
    usually: [
      'password passwordhash passphrase passcode securityanswer recoverycode',
      'passwort kennwort',
      'passwd pwd totpsecret otpsecret mfasecret',
    ],
    own: ['loginname', 'anmeldename', 'pin'],
  },
  location: {
    usually: ['latitude longitude geolocation', 'breitengrad laengengrad aufenthaltsort', 'gps latlng latlon'],
    near: ['coordinates', 'koordinaten', 'lat lng lon geohash'],
    own: ['location'],
  },
  image: {
    always: ['profilephoto profilepicture selfie headshot', 'passfoto passbild profilbild profilfoto lichtbild'],
    usually: ['portrait'],
    own: ['photo picture avatar', 'foto bild'],
  },
  score: {
    usually: [
      'creditscore fraudscore riskscore creditrating performancerating',
      'bonitaet leistungsbeurteilung schufascore bonitaetsscore',
      'schufa',
    ],
  },
  'consent-record': {
    near: ['consent', 'einwilligung einverstaendnis werbeerlaubnis'],
  },
  personal: {
    near: ['', 'unterschrift'],
  },
  health: {
    always: [
      `sickleave sickdays sicknote disability allergy medication medicalhistory medicalcondition medicalrecord bloodtype
      bloodgroup bloodpressure pregnancy mentalhealth`,
      `krankheit krankheitstage kranktage krankmeldung schwerbehinderung schwerbehindert gradderbehinderung allergie
      medikation erkrankung vorerkrankung blutgruppe blutdruck pflegegrad schwangerschaft mutterschutz wiedereingliederung arbeitsunfaehigkeit anamnese`,
    ],
    usually: ['diagnosis prescription vaccination', 'diagnose impfung impfstatus gesundheitsdaten', 'icd'],
    own: [
      'symptom illness disease injury pregnant smoker healthcondition heartrate',
      'verletzung befund therapie behinderung medikament gesundheitszustand schwanger raucher',
      'bmi gdb krank',
    ],
  },
  religion: {
    always: ['religion religiousaffiliation religiousbelief churchtax', 'konfession kirchensteuer', 'konfe'],
    own: ['faith', '', 'kist'],
  },
  criminal: {
    always: [
      'criminalrecord criminalhistory criminalconviction criminaloffence criminaloffense',
      'vorstrafe strafregister fuehrungszeugnis straftat verurteilung',
    ],
    own: ['conviction offence'],
  },
  union: {
    always: ['unionmember unionmembership tradeunion laborunion labourunion uniondues', 'gewerkschaft'],
  },
  biometric: {
    always: [
      'faceembedding faceprint facetemplate voiceprint irisscan retinascan fingerprinttemplate palmprint',
      'fingerabdruck fingerabdruecke gesichtsmerkmale',
    ],
    own: ['biometricdata biometrictemplate'],
  },
  ethnicity: {
    always: ['ethnicity ethnicorigin ethnicgroup racialorigin', 'ethnie ethnischeherkunft ethnizitaet'],
    own: ['race'],
  },
};
