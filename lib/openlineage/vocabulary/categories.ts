import { likeness } from '../near-miss';
import type { Meaning } from './meaning';

type Table = Record<string, string>;

/** A category of the starter catalogue or, after `!`, one of Art. 9. */
function meaningOf(category: string): Meaning[] {
  if (category === 'pii') return [{ topic: 'pii', value: 'true' }];
  return [{ topic: category.startsWith('!') ? 'special_category' : 'data_category', value: category.replace('!', '') }];
}

function indexOf(table: Table, spell: (key: string) => string): Map<string, string> {
  return new Map(
    Object.entries(table).flatMap(([category, keys]) => keys.split(' ').map((key) => [spell(key), category])),
  );
}

/** Below `user.`; the longest that fits decides. */
const FIDESLANG = indexOf(
  {
    name: 'name',
    contact: 'contact',
    address: 'contact.address contact.street contact.city contact.postal_code contact.state contact.country',
    birth: 'demographic.date_of_birth date_of_birth',
    demographic: 'demographic gender',
    ethnicity: 'demographic.race_ethnicity race',
    religion: 'demographic.religious_belief religious_belief',
    '!political-opinions': 'demographic.political_opinion political_opinion',
    '!sex-life-or-orientation': 'demographic.sexual_orientation sexual_orientation',
    '!genetic': 'health_and_medical.genetic genetic',
    health: 'health_and_medical biometric.health biometric_health',
    biometric: 'biometric authorization.biometric',
    criminal: 'criminal_history',
    identifier: 'unique_id account',
    'official-id': 'government_id',
    bank: 'financial.bank_account financial.credit_card financial.account_number',
    financial: 'financial payment',
    contract: 'behavior.purchase_history',
    employment: 'job_title workplace',
    communication: 'content',
    image: 'content.self_image',
    usage: 'behavior browsing_history search_history media_consumption telemetry sensor user_sensor',
    'online-id': 'device',
    credentials: 'authorization credentials account.username',
    location: 'location',
    'consent-record': 'privacy_preferences',
  },
  (key) => key,
);

/** Snowflake's semantic categories and Databricks' classes, without their country. */
const CLASSES = indexOf(
  {
    name: 'name full_name first_name last_name',
    contact: 'email email_address phone phone_number contact',
    address:
      'address street_address city postal_code administrative_area_1 administrative_area_2 county state_or_province country',
    birth: 'date_of_birth year_of_birth dob birth_date',
    demographic: 'age gender marital_status',
    ethnicity: 'ethnicity',
    'official-id':
      'national_identifier passport drivers_license driver_license tax_identifier ssn itin medicare_number',
    bank: 'bank_account bank_number iban iban_code payment_card credit_card',
    salary: 'salary',
    employment: 'occupation',
    'online-id': 'ip_address imei',
    location: 'latitude longitude lat_long location',
    health: 'health medical_data',
  },
  likeness,
);

export function fideslangCategory(key: string): Meaning[] | undefined {
  if (/^system\.(operations|authentication)$/.test(key)) return [];
  if (!/^user(\.[a-z_]+)+$/.test(key)) return undefined;
  // The first edition had `user.provided.identifiable.…`.
  const path = key.replace(/^user\.((provided|derived)\.(non)?identifiable\.?)?/, '').split('.');
  const prefixes = path.map((_, index) => path.slice(0, path.length - index).join('.'));
  return meaningOf(prefixes.map((one) => FIDESLANG.get(one)).find(Boolean) ?? 'pii');
}

export function categoryOfKey(key: string): Meaning[] | undefined {
  const category = CLASSES.get(likeness(key)) ?? CLASSES.get(likeness(key.replace(/^[a-z]{2}_/i, '')));
  return category ? meaningOf(category) : fideslangCategory(key);
}
