import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { corpusTables, germanTables, score } from '@/bench/labelled-columns';
import { classifyColumns } from './classify';

const classify = (table: string, names: string): Record<string, string> =>
  Object.fromEntries(
    classifyColumns(
      table,
      names.split(' ').map((name) => ({ name })),
    ),
  );

it.each([
  ['name', 'firstName LAST_NAME customername Nachname kundenname ansprechpartner author name_kunde'],
  ['contact', 'billingEmail e-mail phones.number emails.address KUNDENTELEFONNUMMER tel_privat'],
  ['address', 'shippingaddress postal_code Straße kundenanschrift lieferadresse PLZ PSTLZ billing_city'],
  ['birth', 'date_of_birth dob.day geb_datum geburtsort GBDAT'],
  ['identifier', 'customer_id userid employeeNumber kundennr Kd.-Nr. PERNR'],
  ['official-id', 'ssn_last4 passport_number tax_id steuer_id Führerscheinnummer'],
  ['bank', 'iban card.last4 card.exp_month kontoinhaber'],
  ['salary', 'gross_pay bruttogehalt gehaltsband steuerklasse'],
  ['working-time', 'hours_worked Überstunden'],
  ['online-id', 'last_ip device.id geräte_id'],
  ['credentials', 'password_hash kennwort'],
  ['location', 'latitude längengrad'],
  ['image', 'profile_picture_url passfoto'],
  ['score', 'credit_score bonität schufa_score'],
  ['demographic', 'gender marital_status Staatsangehörigkeit'],
  ['health', 'diagnosis_code has_disability sick_days schwerbehinderung'],
  ['religion', 'religion_name kirchensteuer'],
  ['criminal', 'criminal_record vorstrafen Führungszeugnis'],
  ['union', 'is_union_member gewerkschaftsmitglied'],
  ['biometric', 'face_embedding fingerabdruck'],
  ['ethnicity', 'ethnicity ethnische_herkunft'],
])('knows %s in a table whose name says nothing', (category, names) => {
  for (const name of names.split(' ')) expect(classify('t1', name)).toEqual({ [name]: category });
});

it.each([
  'customers',
  'db.crm.customers',
  'stg_stripe__customers',
  'dim_customer',
  'raw/customers/dt=2026-01-01/*.csv',
  'DWH.KUNDENSTAMM',
])('reads %s as a table of people', (table) => {
  expect(classify(table, 'id name surname notes city ort plan_name created_at')).toEqual({
    id: 'identifier',
    name: 'name',
    surname: 'name',
    notes: 'communication',
    city: 'address',
    ort: 'address',
  });
});

it.each([
  ['products', 'id name title picture gender allergy_info vendor_name'],
  ['warehouses', 'id name notes city street zip phone latitude'],
  ['host_metrics', 'host name ip region user_cpu'],
  ['legacy_rows', 'id f_01 name state capacity postage ship_date'],
  ['customers.products', 'name'],
  ['customer_groups', 'id name'],
  ['customers_by_country', 'country customer_count'],
  ['users', 'email_count email_verified_at sms_enabled has_phone address_id total_emails team.name company_phone'],
  ['customers', 'health health_check health_score diagnostics union_all race_condition fingerprint'],
  ['kunden', 'anzahl_adressen email_vorlage firmenname lieferantenname transportart sortierung'],
  ['filialen', 'name straße plz ort telefon'],
  ['maschinen', 'name standort diagnose'],
])('finds nothing personal in %s: %s', (table, names) => {
  expect(classify(table, names)).toEqual({});
});

it('finds the people in a table about something else', () => {
  expect(classify('warehouses', 'name city manager_name manager_email')).toEqual({
    manager_name: 'name',
    manager_email: 'contact',
  });
});

it('tells from the neighbours that a table is about people', () => {
  expect(classify('t1', 'id city age')).toEqual({});
  expect(classify('t1', 'id city age vorname')).toMatchObject({
    id: 'identifier',
    city: 'address',
    age: 'demographic',
  });
});

it('takes `state` for part of an address only beside one', () => {
  expect(classify('orders', 'state')).toEqual({});
  expect(classify('orders', 'state zip')).toEqual({ state: 'address', zip: 'address' });
});

it('judges a nested field by its parent', () => {
  const names = 'address address.name address.line1 address.type buyer.name items.name store.city';
  expect(classify('orders', names)).toEqual({
    address: 'address',
    'address.name': 'name',
    'address.line1': 'address',
    'buyer.name': 'name',
  });
});

it('reads general words in the light of the table', () => {
  expect(classify('messages', 'to from_address text')).toEqual({
    to: 'contact',
    from_address: 'contact',
    text: 'communication',
  });
  expect(classify('user_phone_numbers', 'value type')).toEqual({ value: 'contact' });
});

it('uses types and descriptions where there are any', () => {
  const found = classifyColumns('legacy_rows', [
    { name: 'email', type: 'BOOLEAN' },
    { name: 'dob', type: 'DATE' },
    { name: 'f_01', description: "The customer's email address, in lower case" },
    { name: 'f_02', description: 'Number of emails' },
    { name: 'status', description: 'Email' },
  ]);
  expect(Object.fromEntries(found)).toEqual({ dob: 'birth', f_01: 'contact' });
});

it('copes with empty and huge names', () => {
  const huge = `${'kundenadresse'.repeat(100_000)}_email`;
  expect([...classifyColumns(huge, [{ name: '' }, { name: '...' }, { name: huge }]).values()]).toEqual(['contact']);
});

it('holds its floor on the German development tables', () => {
  const { recall, precision } = score(germanTables().filter(({ heldOut }) => !heldOut));
  expect(recall).toBeGreaterThanOrEqual(0.9);
  expect(precision).toBeGreaterThanOrEqual(0.95);
});

// Real schemas are not part of the project. The held-out systems are left to the benchmark, so that no one tunes to them.
const CORPUS = join(import.meta.dirname, '../../../../../shared/corpus/labelled-columns.csv');

it.runIf(existsSync(CORPUS))('holds its floor on the development systems', () => {
  const { recall, precision } = score(corpusTables(CORPUS).filter(({ heldOut }) => !heldOut));
  expect(recall).toBeGreaterThanOrEqual(0.94);
  expect(precision).toBeGreaterThanOrEqual(0.84);
});
