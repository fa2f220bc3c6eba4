import { oncePerText } from '@/lib/base/memo';
import { likeness } from '../near-miss';

/** What a tag can speak of, under the keys that the manual teaches. */
export const TOPICS = [
  'purpose',
  'legal_basis',
  'subject_type',
  'data_category',
  'special_category',
  'residency',
  'retention',
  'owner',
  'pii',
] as const;
export type Topic = (typeof TOPICS)[number] | 'classification' | 'semantic_category';

/** Keys without case and punctuation. */
const KEYS: Record<Topic, string> = {
  purpose: 'purpose purposes processingpurpose datapurpose datause zweck verarbeitungszweck',
  legal_basis: 'legalbasis lawfulbasis legalground legalbasisforprocessing rechtsgrundlage',
  subject_type:
    'subjecttype subjecttypes subjects datasubject datasubjects datasubjecttype datasubjectcategory betroffene betroffenengruppe personengruppe',
  data_category: 'datacategory datacategories personaldatacategory datenkategorie datenkategorien datenart',
  special_category: 'specialcategory specialcategories specialcategorydata art9 article9 besonderekategorie',
  residency: 'residency dataresidency',
  retention:
    'retention retentionperiod dataretention aufbewahrung aufbewahrungsfrist loeschfrist löschfrist speicherdauer',
  owner: 'owner owners owneremail dataowner businessowner verantwortlich',
  pii: 'pii containspii haspii ispii piitype piicategory piilevel personaldata containspersonaldata haspersonaldata ispersonaldata personal personenbezogen personenbezug gdpr gdprrelevant dsgvo dsgvorelevant phi containsphi sensitive issensitive privacycategory',
  classification:
    'classification dataclassification sensitivity datasensitivity confidentiality klassifizierung schutzklasse schutzbedarf vertraulichkeit',
  semantic_category: 'semanticcategory',
};
const TOPIC_OF = new Map(
  Object.entries(KEYS).flatMap(([topic, keys]) => keys.split(' ').map((key) => [key, topic as Topic])),
);
const PREFIX = /^(gdpr|dsgvo|privacy|governance|compliance|nachweis|fides|ropa|vvt)/;

/** A key may stand in a group, as in `gdpr.purpose` or `SNOWFLAKE.CORE.SEMANTIC_CATEGORY`. */
export const topicOf = oncePerText(2 ** 16, (key): Topic | null => {
  const spellings = [key, key.split('.').at(-1) ?? ''].map(likeness);
  const found = spellings.flatMap((one) => [one, one.replace(PREFIX, '')]).find((one) => TOPIC_OF.has(one));
  // In `PII.Sensitive` the second part is a value.
  return found && !/^pii\./i.test(key) ? (TOPIC_OF.get(found) ?? null) : null;
});

/** What tools add of their own accord, and the tag that pages read for masking. */
export function isTechnical(key: string): boolean {
  return /^(openlineage_client_version|masking_policy|owner\.name)$/i.test(key);
}
