/** Words that give a column away, by data category. They are matched against whole words and runs of words. */
const TELLING: Record<string, string> = {
  name: 'firstname lastname surname fullname givenname familyname middlename maidenname customername employeename contactname vorname nachname familienname geburtsname kundenname ansprechpartner',
  contact:
    'email emailaddress emailadresse mailadresse phone telephone phonenumber mobilenumber fax telefon telefonnummer rufnummer handy handynummer mobilnummer',
  address:
    'street streetaddress postcode postalcode zipcode billingaddress shippingaddress homeaddress strasse hausnummer plz postleitzahl wohnort anschrift lieferadresse rechnungsadresse',
  birth: 'dob birthdate birthday dateofbirth birthplace placeofbirth geburtsdatum geburtstag geburtsort gebdatum',
  identifier:
    'customerid customernumber employeeid employeenumber staffid userid memberid kundennummer kundennr kundenid personalnummer personalnr mitarbeiterid',
  'official-id':
    'ssn socialsecurity passport taxid nationalid nationalinsurance steuerid steuernummer sozialversicherungsnummer svnummer ausweisnummer personalausweis reisepass',
  bank: 'iban bankaccount accountnumber cardnumber creditcard kontonummer kontoinhaber bankverbindung kreditkarte kartennummer',
  salary: 'salary wage grosspay netpay gehalt bruttogehalt nettogehalt bruttolohn nettolohn lohn entgelt steuerklasse',
  'working-time': 'hoursworked overtime absence arbeitszeit ueberstunden fehlzeit fehltage urlaubstage',
  'online-id': 'ip ipaddress ipadresse deviceid cookieid macaddress useragent geraeteid',
  credentials: 'password passwordhash passwort kennwort',
  location: 'latitude longitude gps geolocation breitengrad laengengrad',
  image: 'profilephoto profilepicture portrait passfoto profilbild',
  score: 'creditscore fraudscore riskscore bonitaet schufa',
  health:
    'diagnosis icd medication sickleave sickdays disability allergy allergies diagnose krankheit krankheitstage krankmeldung schwerbehinderung allergie medikation',
  religion: 'religion konfession kirchensteuer',
  union: 'unionmember tradeunion gewerkschaft',
  biometric: 'faceembedding faceprint voiceprint fingerabdruck',
};

const CATEGORY_OF = new Map(
  Object.entries(TELLING).flatMap(([category, words]) => words.split(' ').map((word) => [word, category])),
);
const SPELLED_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss' };
const LONGEST_RUN = 3;

/** The data category that a column's name hints at. `billingEmail` does; `ship_date` does not, though it holds "ip". */
export function categoryOfColumn(column: string): string | undefined {
  const words = column
    .slice(0, 200)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[äöüß]/g, (letter) => SPELLED_OUT[letter] ?? letter)
    .split(/[^a-z]+/)
    .filter(Boolean);
  for (let length = LONGEST_RUN; length > 0; length--) {
    for (let start = words.length - length; start >= 0; start--) {
      const category = CATEGORY_OF.get(words.slice(start, start + length).join(''));
      if (category) return category;
    }
  }
  return undefined;
}
