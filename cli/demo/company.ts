import type { Bilingual } from '@/lib/language/languages';
import type { CatalogueValues } from '@/lib/register/catalogues/entry';
import type { CatalogueKind } from '@/lib/register/record/fields';
import type { People } from './people';

// Musterland Versand GmbH is a mail-order firm with 400 staff. Nothing here exists.

export const ROLE_NAMES: Record<keyof People, Bilingual> = {
  dpo: ['Erika Mustermann', 'Erika Mustermann'],
  owner: ['Head of HR', 'Leitung Personal'],
  management: ['Managing director', 'Geschäftsführung'],
  council: ['Governance council', 'Governance-Gremium'],
  auditor: ['Internal audit', 'Interne Revision'],
  engineer: ['Data platform', 'Datenplattform'],
  admin: ['IT administration', 'IT-Administration'],
};

export const ENTITY = {
  name: 'Musterland Versand GmbH',
  address: 'Beispielweg 1\n12345 Musterstadt',
  email: 'info@example.com',
  dpoName: 'Erika Mustermann',
  dpoContact: 'dpo@example.com',
};

export const SYSTEMS = {
  shop: 'postgres://shop-db.example.com:5432',
  erp: 'oracle://erp.example.com:1521',
  hr: 'postgres://hr-db.example.com:5432',
  crm: 'https://crm.example.com',
  helpdesk: 'https://helpdesk.example.com',
  lake: 's3://musterland-lake',
  warehouse: 'snowflake://MUSTERLAND-MAIN',
  mailer: 'sftp://upload.mailer.example.com',
  payroll: 'sftp://lohnbuero.example.com',
  ads: 's3://example-ads-intake',
};

const processor = (name: string, country: string, more: Partial<CatalogueValues> = {}): Partial<CatalogueValues> => ({
  name,
  country,
  recipientType: 'processor',
  contractSignedOn: '2024-03-01',
  ...more,
});
const system = (name: string, nameDe: string, pattern: string, recipient?: string): Partial<CatalogueValues> => ({
  name,
  nameDe,
  patterns: [pattern],
  recipient,
});
const ABROAD = { mechanism: 'data-privacy-framework', transferAssessedOn: '2024-02-15' };

export const CATALOGUE: [CatalogueKind, Partial<CatalogueValues>[]][] = [
  [
    'recipient',
    [
      processor('Example Mailer B.V.', 'NL'),
      processor('Lohnbüro Beispiel GmbH', 'DE'),
      processor('Example Helpdesk Inc.', 'US', ABROAD),
      processor('Example Ads LLC', 'US', ABROAD),
      processor('Przykład Rekrutacja Sp. z o.o.', 'PL', { contractSignedOn: null }),
    ],
  ],
  [
    'system',
    [
      system('Online shop', 'Onlineshop', SYSTEMS.shop),
      system('ERP system', 'ERP-System', SYSTEMS.erp),
      system('HR system', 'Personalsystem', SYSTEMS.hr),
      system('CRM', 'CRM', SYSTEMS.crm),
      system('Helpdesk', 'Helpdesk', SYSTEMS.helpdesk, 'Example Helpdesk Inc.'),
      system('Data lake', 'Data Lake', SYSTEMS.lake),
      system('Data warehouse', 'Data Warehouse', SYSTEMS.warehouse),
      system('Mailing service', 'Versanddienst', SYSTEMS.mailer, 'Example Mailer B.V.'),
      system('Payroll provider', 'Lohnbüro', SYSTEMS.payroll, 'Lohnbüro Beispiel GmbH'),
      system('Advertising platform', 'Werbeplattform', SYSTEMS.ads, 'Example Ads LLC'),
    ],
  ],
];
