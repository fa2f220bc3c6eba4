import { expect, it } from 'vitest';
import { readTags } from '../tags';
import { vocabularyOf } from './meaning';

const read = (key, value, mappings = []) => {
  const meanings = readTags({ tags: [{ key, value, field: null }] }).map(vocabularyOf(mappings));
  return meanings.every((one) => !one)
    ? undefined
    : meanings
        .flatMap((one) => one ?? [])
        .map(({ topic, value }) => `${topic}=${value}`)
        .join(' ');
};

it.each([
  ['purpose:payroll', 'purpose:payroll', 'purpose=payroll'],
  ['Legal-Basis = contract', 'true', 'legal_basis=contract'],
  ['purpose', 'Billing, dunning', 'purpose=Billing, dunning'],
  ['gdpr', '{"purpose": "billing", "retention": "7y"}', 'purpose=billing retention=7y'],
  ['Rechtsgrundlage', 'consent', 'legal_basis=consent'],
  ['data_category', '["contact", "identity"]', 'data_category=contact data_category=identity'],
  ['dataCategories', "['contact', 'bank']", 'data_category=contact data_category=bank'],
  ['data_category', 'contact, bank', 'data_category=contact data_category=bank'],
  ['special_category', 'none', ''],
  ['special_category', 'true', 'pii=true'],
  ['retention', 'null', ''],
  ['subject_type', 'None', 'subject_type=none'],
  ['PII', 'PII', 'pii=true'],
  ['contains_pii', 'True', 'pii=true'],
  ['pii', 'false', 'pii=false'],
  ['pii', 'email', 'data_category=contact'],
  ['PII.Sensitive', 'true', 'pii=true'],
  ['classification', 'confidential', 'pii=true'],
  ['classification', 'public', ''],
  ['classification', 'level-3', undefined],
  ['SNOWFLAKE.CORE.SEMANTIC_CATEGORY', 'EMAIL', 'data_category=contact'],
  ['SEMANTIC_CATEGORY', 'US_SSN', 'data_category=official-id'],
  ['SEMANTIC_CATEGORY', 'URL', 'pii=true'],
  ['PRIVACY_CATEGORY', 'QUASI_IDENTIFIER', 'pii=true'],
  ['class.email_address', '', 'data_category=contact'],
  ['fides_data_category', 'user.contact.address.street', 'data_category=address'],
  ['data_categories', 'user.demographic.political_opinion', 'special_category=political-opinions'],
  ['data_category', 'system.operations', ''],
  ['user.health_and_medical', 'true', 'data_category=health'],
  ['user.name', 'erika', undefined],
  ['openlineage_client_version', '1.53.0', ''],
  ['tier', 'silver', undefined],
  ['nightly', 'true', undefined],
])('%s: %s means "%s"', (key, value, meaning) => expect(read(key, value)).toBe(meaning));

const MAPPINGS = [
  { key: 'Domain', value: null, means: 'purpose', as: null },
  { key: 'domain', value: 'sandbox', means: 'nothing', as: null },
  { key: 'medical', value: null, means: 'special_category', as: 'health' },
  { key: 'data_category', value: 'KD', means: 'data_category', as: 'contact' },
  { key: 'pii', value: null, means: 'nothing', as: null },
  { key: 'payroll', value: 'true', means: 'purpose', as: null },
];

it.each([
  ['domain', 'hr', 'purpose=hr'],
  ['domain', 'Sandbox', ''],
  ['medical', 'true', 'special_category=health'],
  ['medical', 'false', ''],
  ['data_category', 'kd, bank', 'data_category=contact data_category=bank'],
  ['pii', 'true', ''],
  ['payroll', 'payroll', 'purpose=payroll'],
])('in the organisation’s own words, %s: %s means "%s"', (key, value, meaning) =>
  expect(read(key, value, MAPPINGS)).toBe(meaning),
);
