/**
 * Invented German tables, model-labelled. `+` marks a personal column and `?` one that is not scored, because the
 * name leaves it open. Every second table is held out. The classifier's word lists have the same author, so this
 * set flatters it more than real schemas do.
 */
export const GERMAN_TABLES: Record<string, string> = {
  'crm.kundenstamm':
    '+kd_nr +anrede +titel +vorname +name +namenszusatz +str +hausnr +plz +ort +land +tel_privat +mobil +e_mail +geb_dat ?kundengruppe angelegt_am geaendert_am loeschkennzeichen mandant +bemerkung',
  'hr.mitarbeiterstammdaten':
    '+PersNr +Nachname +Rufname +Geburtsland +Geschlecht +Staatsangehörigkeit +Familienstand +AnzahlKinder +Straße +Wohnort +Eintrittsdatum +Austrittsdatum ?Kostenstelle +Tätigkeit +Vorgesetzter +Durchwahl +GdB Mandant Datensatzversion ImportiertAm',
  'erp.artikelstamm':
    'artikelnr name bezeichnung beschreibung warengruppe gewicht groesse farbe ean herkunftsland hersteller vk_preis mwst_satz bild_url lagerort angelegt_am',
  'logistik.lagerstandorte':
    'id name strasse hausnummer plz ort land breitengrad laengengrad flaeche_qm anzahl_stellplaetze +lagerleiter oeffnungszeiten aktiv',
  'datev.lohnabrechnung':
    'beraternummer mandantennummer +personalnummer abrechnungsmonat ?lohnart +gesamtbrutto +steuerbrutto +lohnsteuer +kirchensteuer +soli +kv_beitrag +rv_beitrag +auszahlungsbetrag +st_klasse +kinderfreibetrag +krankenkasse +iban +bic waehrung lauf_nr',
  'datev.debitoren':
    '+Konto +Name_natuerl_Person +Vorname_natuerl_Person ?Name_Unternehmen Adressattyp +Anrede Adressart +Strasse +Postfach +Postleitzahl +Ort +Land +Telefon +Telefax +Bankleitzahl_1 +Bankkonto_Nummer_1 +IBAN_Nr_1 +Abw_Kontoinhaber_1 +SEPA_Mandatsreferenz ?Zahlungsbedingung ?Mahnstufe +Sachbearbeiter Gueltig_von',
  'sap.kna1':
    'MANDT +KUNNR +LAND1 +NAME1 +NAME2 +ORT01 +PSTLZ +REGIO +STRAS +TELF1 +TELFX +ANRED ERDAT +ERNAM KTOKD LOEVM +SPRAS +STCD1 SPERR',
  'sap.pa0002':
    'MANDT +PERNR SUBTY ENDDA BEGDA SEQNR AEDTM +UNAME +INITS +NACHN +VORNA +TITEL +GESCH +GBDAT +GBLND +GBORT +NATIO +SPRSL +KONFE +FAMST +ANZKD',
  'shop.bestellungen':
    '?bestellnummer +kunden_id ?bestelldatum status +rechnung_name +rechnung_strasse +rechnung_plz +rechnung_ort +liefer_name +lieferort +lieferland +besteller_mail ?gesamtbetrag waehrung versandart ?zahlungsart shop_id +kundenkommentar exportiert',
  'versand.sendungen':
    'sendung_id ?sendungsnummer +empfaenger.name +empfaenger.strasse +empfaenger.plz +empfaenger.ort +empfaenger.telefon dienstleister gewicht_kg laenge_cm depot.name depot.ort zugestellt_am +unterschrift +abgegeben_bei status',
  'fibu.sachkonten':
    'kontonummer kontobezeichnung kontenrahmen kontenklasse steuerschluessel saldo soll haben geschaeftsjahr gesperrt',
  'produktion.maschinendaten':
    'maschine_id name standort temperatur drehzahl zustand diagnose_code fehlermeldung laufzeit_std letzte_wartung ip_adresse zeitstempel +bediener',
  'personal.bewerbungen':
    '+bewerber_id +bewerbername +mailadresse +handynr +lebenslauf +anschreiben +zeugnisse +gehaltswunsch +hoechster_abschluss +bewerbungsfoto stellen_id stellentitel ?eingang_am ?status +absagegrund +gespraechsnotizen loeschfrist',
  'zeitwirtschaft.zeitbuchungen':
    'buchung_id +ma_nr ?datum +kommen +gehen +pause_min +ist_stunden ?soll_stunden +gleitzeitsaldo +resturlaub +abwesenheitsgrund +krank terminal_nr +genehmigt_von exportiert_am',
  'praxis.patienten':
    '+pat_id +name +vorname +geboren_am +geschlecht +versichertennummer +kostentraeger +hausarzt +blutgruppe +vorerkrankungen +befund +pflegegrad +notfallkontakt +anschrift aktualisiert_am version',
  'verein.mitglieder':
    '+mitgliedsnr +nachname +vorname +jahrgang +adresse +ortsteil +festnetz +email +beitritt +jahresbeitrag +kontoinhaber +blz +kto_nr +erziehungsberechtigter +einwilligung_fotos ?sparte letzte_aenderung',
  'marketing.kampagnen':
    'id name betreff beschreibung kanal sprache land budget startdatum anzahl_empfaenger email_vorlage oeffnungsrate klickrate +erstellt_von',
  'controlling.umsatz_je_region':
    'jahr monat region bundesland land filiale umsatz_netto anzahl_kunden anzahl_mitarbeiter neukundenquote durchschnittsalter planwert abweichung',
  'support.kundenanfragen':
    'ticket_nr +absender +absender_email +betreff +nachricht +rueckrufnummer +kundenanschrift prioritaet kategorie status +bearbeiter eingang geschlossen_am sla_verletzt',
  'portal.benutzerkonten':
    '+id +benutzername +anzeigename +passwort_hash +email_adresse email_bestaetigt +letzte_anmeldung +letzte_ip ?fehlversuche +sprache +profilfoto rolle_id gesperrt erstellt_am',
  'it.server_inventar':
    'id hostname name betriebssystem standort rack ip mac_adresse cpu_kerne speicher_gb health_status letzter_neustart +verantwortlicher',
  'einkauf.bestellpositionen':
    'bestellnr position artikelnr artikelname menge einheit einzelpreis rabatt liefertermin werk lagerort kostenstelle steuerkennzeichen',
  'versicherung.schadenmeldungen':
    '?schadennummer +versicherungsscheinnr +vn_name +vn_geburtsdatum +vn_plz ?schadentag ?schadenort +schadenhergang +kfz_kennzeichen +fuehrerscheinnr +zeuge_name +verletzungen ?schadenhoehe sparte bearbeitungsstand',
  'immobilien.mietvertraege':
    '?vertragsnr +mietername +mieter_telefon +mieter_geburtsdatum objekt_id wohnflaeche zimmer ?mietbeginn ?kaltmiete ?kaution +nettoeinkommen +schufa_auskunft +buerge +voranschrift stand',
  'stammdaten.postleitzahlen': 'plz ort landkreis bundesland vorwahl einwohner gemeindeschluessel gueltig_ab',
  'etl.ladeprotokoll':
    'lauf_id jobname tabellenname quelle ziel beginn ende dauer_sek anzahl_zeilen status meldung dateiname pruefsumme',
};
