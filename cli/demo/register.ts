import type { Store } from '@/db/store';
import { required } from '@/lib/base/collections';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { type Bilingual, inLanguage, type Language } from '@/lib/language/languages';
import type { Activity } from '@/lib/register/activities/activity';
import { createActivity, newActivitySchema } from '@/lib/register/activities/edit';
import { fromTemplate, templateOf } from '@/lib/register/activities/templates';
import { setAlias } from '@/lib/register/assignment/aliases';
import { saveEntry } from '@/lib/register/catalogues/edit';
import { entityValuesSchema } from '@/lib/register/catalogues/entity';
import { catalogueValuesSchema } from '@/lib/register/catalogues/entry';
import { saveEntity } from '@/lib/register/catalogues/save-entity';
import { DEPARTMENTS, OWN_ACTIVITIES } from './activities';
import { CATALOGUE, ENTITY } from './company';
import { REPORTED } from './estate';
import type { People } from './people';

const MEASURES = ['access-roles', 'mfa', 'encryption-transit', 'encryption-rest', 'logging', 'backup', 'training'];
const NO_HIGH_RISK: Bilingual = [
  'At most one criterion is met, and nothing is decided about a person by machine.',
  'Es ist höchstens ein Kriterium erfüllt, und über niemanden wird automatisiert entschieden.',
];

/** What an activity says beyond its template. */
const PARTICULAR: Record<string, (recipients: object[]) => object> = {
  recruiting: (recipients) => ({ recipients: [...recipients, { recipient: 'Przykład Rekrutacja Sp. z o.o.' }] }),
  support: (recipients) => ({
    recipients: [...recipients, { recipient: 'Example Helpdesk Inc.' }],
    transfers: [{ country: 'US', recipient: 'Example Helpdesk Inc.', mechanism: 'data-privacy-framework' }],
  }),
  fraud: () => ({ screening: [{ criterion: 'art35-list' }], screeningResult: null, screeningReason: null }),
};

export async function describeCompany(store: Store, { dpo }: People): Promise<void> {
  await saveEntity(store, dpo, null, entityValuesSchema.parse(ENTITY));
  for (const [kind, entries] of CATALOGUE)
    for (const values of entries) await saveEntry(store, dpo, kind, null, catalogueValuesSchema.parse(values));
}

/** Drafts every activity, and ties the purpose that its pipelines will report to it. */
export async function draftActivities(
  store: Store,
  { dpo, owner }: People,
  language: Language,
): Promise<Map<string, Activity>> {
  const drafts = new Map<string, Activity>();
  for (const [prefix, department, activities] of DEPARTMENTS) {
    for (const [at, key] of activities.split(' ').entries()) {
      const record = fromTemplate(OWN_ACTIVITIES[key] ?? templateOf(key), language);
      const values = newActivitySchema.parse({
        ...record,
        reference: `${prefix}-0${at + 1}`,
        department: inLanguage(department, language),
        ownerId: prefix === 'HR' ? owner.id : null,
        reviewOn: isoDate(Date.now() + (375 + 11 * drafts.size) * DAY_MS),
        specialCategories: record.specialCategories ?? [],
        jointControllers: [],
        criminalData: [],
        transfers: [],
        measures: MEASURES.map((measure) => ({ measure })),
        screening: [],
        screeningResult: 'not-needed',
        screeningReason: inLanguage(NO_HIGH_RISK, language),
        ...PARTICULAR[key]?.(record.recipients ?? []),
      });
      const draft = await createActivity(store, dpo, values);
      drafts.set(key, draft);
      const means = required(record.purposes?.[0], 'purpose').purpose;
      if (REPORTED.has(key)) await setAlias(store, dpo, { purpose: key, activityId: draft.id, means });
    }
  }
  return drafts;
}
