import { z } from 'zod';
import { actorSchema } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { nameSchema } from '@/lib/openlineage/naming';
import { withoutSecrets, withoutSecretsIn } from '@/lib/openlineage/secrets';
import { ENTITY_FIELDS, entitySchema } from '../catalogues/entity';
import { CATALOGUE_FIELDS, catalogueEntrySchema } from '../catalogues/entry';
import { adequacySchema } from './countries';
import { CATALOGUES, storedSchemaOf } from './fields';
import { originSchema } from './origin';
import { storedRecordSchema } from './record';

// What people state about the register. These shapes are a stored format: add to them, never change them.

export const ACTIVITY_STATUSES = ['draft', 'submitted', 'approved', 'retired'] as const;
export type ActivityStatus = (typeof ACTIVITY_STATUSES)[number];

const text = z.string();
const optional = z.string().nullable();

const statement = z.object({
  record: storedRecordSchema,
  origins: z.record(text, originSchema),
  /** Keys of entries that the evidence proposes and a person took out. */
  setAside: z.array(text),
});
export type Statement = z.infer<typeof statement>;

/** An activity that a draft has taken in, and the approved versions that stay in force until that draft is approved. */
export const pendingMergeSchema = z.object({
  id: text,
  name: text,
  inForce: z.array(z.object({ id: text, version: z.int() })),
});

export const adviceSchema = z.object({ text, by: text, at: text });

/** The working copy of an activity. */
const activity = statement.extend({
  status: z.enum(ACTIVITY_STATUSES),
  version: z.int(),
  submittedBy: actorSchema.nullable(),
  /** Why it was sent back or retired. */
  remark: optional,
  /** The activity that has taken the place of this one, which was never approved. */
  mergedInto: optional,
  /** The activity whose draft has taken this one in. Until that is approved, this one stays in force as it is. */
  mergingInto: optional.default(null),
  /** Oldest first. They can be undone until the draft is approved. */
  merges: z.array(pendingMergeSchema).default([]),
  /** The jobs that it had when it was retired. Release 0.1.0 did not note them. */
  retiredWith: z.array(text).nullable().default(null),
  /** The DPO's, on the record with this digest. */
  advice: adviceSchema.extend({ digest: text }).nullable().default(null),
  /** The review date that the last confirmation set. A discarded draft does not take it back. */
  confirmed: z.object({ reviewOn: text, origin: originSchema }).nullable().default(null),
  /** Set where release 0.1.0 imported it. */
  importKey: optional,
});
export type ActivityDocument = z.infer<typeof activity>;

const entity = storedSchemaOf(ENTITY_FIELDS);
const term = storedSchemaOf(CATALOGUE_FIELDS).extend({ patterns: z.array(text).transform(withoutSecretsIn) });

/** Written once. It holds its own copy of all that it refers to, so no later change can reach it. */
const version = statement.extend({
  activityId: text,
  version: z.int(),
  submittedBy: actorSchema.nullable(),
  advice: adviceSchema.nullable().default(null),
  ownerName: optional,
  entity: entitySchema.extend(entity.shape).strip().nullable(),
  terms: z.array(catalogueEntrySchema.extend(term.shape).strip()),
});
export type VersionDocument = z.infer<typeof version>;

/** No activity means out of scope, for the reason given. */
const destination = z.object({ activityId: optional, reason: optional });
export type Destination = z.infer<typeof destination>;

/** Older rules go first. */
const patternRule = destination.extend({ namespace: text, name: text, createdAt: z.number() });
export type PatternRule = z.infer<typeof patternRule>;

/** `means` is the purpose that it is another word for, if it is not a further purpose of the activity. */
const purposeAlias = z.object({ purpose: text, activityId: text, means: optional });
export type PurposeAlias = z.infer<typeof purposeAlias>;

/** What it takes to undo a merge. Its id is that of the activity taken in. */
const merge = z.object({
  before: activity,
  after: statement,
  other: activity,
  /** What led to the other activity. A purpose may have done so without an alias. */
  purposes: z.array(z.object({ purpose: text, aliased: z.boolean() })),
  ruleIds: z.array(text),
  assignmentIds: z.array(text),
});
export type MergeDocument = z.infer<typeof merge>;

/** A person's answer to the suggestion that a dataset holds a category of data. */
const classification = z.object({ datasetId: text, category: text, accepted: z.boolean() });
export type Classification = z.infer<typeof classification>;

const adequacy = adequacySchema.extend({
  decisions: z.array(adequacySchema.shape.decisions.element.extend({ country: text })),
});

/** A system that the evidence named by its connection string may have been stored with its password. */
function withCleanSystems<S extends Statement>(stated: S): S {
  const { record, origins, setAside } = stated;
  const clean = (key: string): string => (key.startsWith('systems/') ? `systems/${withoutSecrets(key.slice(8))}` : key);
  return {
    ...stated,
    record: { ...record, systems: withoutSecretsIn(record.systems) },
    origins: Object.fromEntries(Object.entries(origins).map(([key, origin]) => [clean(key), origin])),
    setAside: setAside.map(clean),
  };
}

export const activityDocuments = collection('activity', activity.transform(withCleanSystems));
export const versionDocuments = collection('activity-version', version.transform(withCleanSystems));
export const mergeDocuments = collection('activity-merge', merge);
export const entityDocuments = collection('entity', entity);
export const catalogueDocuments = collection(
  'catalogue',
  term.extend({ kind: z.enum(CATALOGUES), entryId: text, removed: z.boolean(), mergedInto: optional.default(null) }),
);
export const adequacyDocuments = collection('adequacy', adequacy);
export const settingsDocuments = collection(
  'register-settings',
  z.object({ twoPeople: z.boolean(), managementApproves: z.boolean().default(false) }),
);
export const assignmentDocuments = collection(
  'assignment',
  destination.extend({ job: nameSchema }).transform(withoutSecretsIn),
);
export const ruleDocuments = collection('assignment-rule', patternRule.transform(withoutSecretsIn));
export const aliasDocuments = collection('purpose-alias', purposeAlias);
export const classificationDocuments = collection('classification', classification);

/** The id of a document that exists once. */
export const SOLE = 'sole';
