import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { purposeId } from '@/lib/lineage/identity';
import { activityChangeSchema, createActivity, editActivity } from '@/lib/register/activities/edit';
import { takeStep } from '@/lib/register/activities/lifecycle';
import { fromTemplate } from '@/lib/register/activities/templates';
import { saveEntry } from '@/lib/register/catalogues/edit';
import { entityValuesSchema } from '@/lib/register/catalogues/entity';
import { type CatalogueValues, catalogueValuesSchema } from '@/lib/register/catalogues/entry';
import { saveEntity } from '@/lib/register/catalogues/save-entity';
import type { CatalogueKind } from '@/lib/register/record/fields';
import { SYSTEMS } from './datasets';

const ENTRIES: [CatalogueKind, Partial<CatalogueValues>][] = [
  [
    'recipient',
    { name: 'Example Cloud LLC', recipientType: 'processor', country: 'US', mechanism: 'data-privacy-framework' },
  ],
  [
    'recipient',
    {
      name: 'Example Mailer Inc.',
      recipientType: 'processor',
      country: 'US',
      mechanism: 'standard-clauses',
      contract: 'AVV 2025-07',
      contractSignedOn: '2025-07-01',
      transferAssessedOn: '2025-06-20',
      subProcessors: ['Example Cloud LLC'],
    },
  ],
  [
    'recipient',
    {
      name: 'Lohnbüro Beispiel GmbH',
      recipientType: 'processor',
      country: 'DE',
      contract: 'AVV 2024-02',
      contractSignedOn: '2024-02-01',
    },
  ],
  ['recipient', { name: 'Przykład Rekrutacja Sp. z o.o., Łódź', recipientType: 'processor', country: 'PL' }],
  ['system', { name: 'Shop database', nameDe: 'Shop-Datenbank', patterns: [SYSTEMS.shop] }],
  ['system', { name: 'HR database', nameDe: 'Personaldatenbank', patterns: [SYSTEMS.hr] }],
  ['system', { name: 'Data lake', nameDe: 'Data Lake', patterns: [SYSTEMS.lake] }],
  ['system', { name: 'Warehouse', nameDe: 'Data Warehouse', patterns: [SYSTEMS.warehouse] }],
  ['system', { name: 'Helpdesk (SaaS)', patterns: [SYSTEMS.helpdesk] }],
  [
    'system',
    { name: 'Mailing service', nameDe: 'Versanddienst', patterns: [SYSTEMS.mailer], recipient: 'Example Mailer Inc.' },
  ],
  [
    'system',
    { name: 'Payroll provider', nameDe: 'Lohnbüro', patterns: [SYSTEMS.payroll], recipient: 'Lohnbüro Beispiel GmbH' },
  ],
  ['system', { name: 'Applicant portal (SaaS)', nameDe: 'Bewerbungsportal (SaaS)' }],
];

const measures = ['access-roles', 'encryption-transit', 'encryption-rest', 'logging'].map((measure) => ({ measure }));

/** A register that is under way: something approved, something waiting, and the stock jobs still in the inbox. */
export async function startRegister(store: Store, dpo: Principal, owner: Principal): Promise<void> {
  const entity = {
    name: 'Musterland Versand GmbH',
    address: 'Beispielweg 1\n12345 Musterstadt',
    email: 'info@example.com',
    dpoName: dpo.name,
    dpoContact: 'dpo@example.com',
  };
  await saveEntity(store, dpo, null, entityValuesSchema.parse(entity));
  for (const [kind, values] of ENTRIES) await saveEntry(store, dpo, kind, null, catalogueValuesSchema.parse(values));

  const edit = async (id: string, change: object): Promise<string> =>
    (await editActivity(store, dpo, id, activityChangeSchema.parse(change))).id;
  const declare = async (template: string, change: object): Promise<string> =>
    edit((await createActivity(store, dpo, fromTemplate(template, 'en'))).id, change);
  const inDays = (days: number): string => isoDate(Date.now() + days * DAY_MS);

  const payroll = await declare('payroll', {
    reference: 'HR-01',
    department: 'Human resources',
    ownerId: owner.id,
    introducedOn: '2019-01-01',
    reviewOn: inDays(14),
    transfers: [],
    measures,
    screening: [{ criterion: 'sensitive-data' }],
    screeningResult: 'not-needed',
    screeningReason: 'Religion and sick days are processed only as tax and social law prescribe, and for few people.',
  });
  await takeStep(store, owner, payroll, 'submit', {});
  await takeStep(store, dpo, payroll, 'approve', {});
  const recipients = [{ recipient: 'hr' }, { recipient: 'Przykład Rekrutacja Sp. z o.o., Łódź' }];
  const recruiting = await declare('recruiting', {
    reference: 'HR-02',
    department: 'Human resources',
    ownerId: owner.id,
    specialCategories: [],
    recipients,
    transfers: [],
    measures,
    systems: [{ system: 'Applicant portal (SaaS)' }],
  });
  await takeStep(store, owner, recruiting, 'submit', {});
  await declare('video', { department: 'Facilities' });
  const newsletter = await edit(purposeId('newsletter'), {
    reference: 'MK-01',
    department: 'Marketing',
    reviewOn: inDays(300),
    specialCategories: [],
    retention: [{ period: 'withdrawal' }],
    measures,
    screening: [],
  });
  await takeStep(store, dpo, newsletter, 'approve', {});
}
