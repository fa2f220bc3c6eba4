import type { Actor } from '@/lib/evidence/acts';
import { collection } from '@/lib/evidence/documents';
import type { Name } from '@/lib/openlineage/naming';
import { withoutSecrets, withoutSecretsIn } from '@/lib/openlineage/secrets';
import type { CatalogueEntry, CatalogueValues } from './catalogue-entry';
import type { Adequacy } from './countries';
import type { Entity, EntityValues } from './entity';
import type { CatalogueKind } from './fields';
import type { Origins } from './origin';
import type { ActivityRecord } from './record';

// What people state about the register. These shapes are a stored format: add to them, never change them.

export const ACTIVITY_STATUSES = ['draft', 'submitted', 'approved', 'retired'] as const;
export type ActivityStatus = (typeof ACTIVITY_STATUSES)[number];

export interface Statement {
  record: ActivityRecord;
  origins: Origins;
  /** Keys of entries that the evidence proposes and a person took out. */
  setAside: string[];
}

/** The working copy of an activity. */
export interface ActivityDocument extends Statement {
  status: ActivityStatus;
  version: number;
  submittedBy: Actor | null;
  /** Why it was sent back or retired. */
  remark: string | null;
  mergedInto: string | null;
  /** Recognises the activity when the same file is imported again. */
  importKey: string | null;
}

/** Written once. It holds its own copy of all that it refers to, so no later change can reach it. */
export interface VersionDocument extends Statement {
  activityId: string;
  version: number;
  submittedBy: Actor | null;
  ownerName: string | null;
  entity: Entity | null;
  terms: CatalogueEntry[];
}

/** No activity means out of scope, for the reason given. */
export interface Destination {
  activityId: string | null;
  reason: string | null;
}

export interface PatternRule extends Destination {
  namespace: string;
  name: string;
  /** Older rules go first. */
  createdAt: number;
}

export interface PurposeAlias {
  purpose: string;
  activityId: string;
  /** The purpose that it is another word for, if it is not a further purpose of the activity. */
  means: string | null;
}

/** A person's answer to the suggestion that a dataset holds a category of data. */
export interface Classification {
  datasetId: string;
  category: string;
  accepted: boolean;
}

/** A system that the evidence named by its connection string may have been stored with its password. */
function withCleanSystems<S extends Statement & { terms?: CatalogueEntry[] }>(statement: S): S {
  const { record, origins, setAside, terms } = statement;
  const clean = (key: string): string => (key.startsWith('systems/') ? `systems/${withoutSecrets(key.slice(8))}` : key);
  return {
    ...statement,
    record: { ...record, systems: withoutSecretsIn(record.systems) },
    origins: Object.fromEntries(Object.entries(origins).map(([key, origin]) => [clean(key), origin])),
    setAside: setAside.map(clean),
    ...(terms && { terms: terms.map((term) => ({ ...term, patterns: withoutSecretsIn(term.patterns) })) }),
  };
}

export const activityDocuments = collection<ActivityDocument>('activity', withCleanSystems);
export const versionDocuments = collection<VersionDocument>('activity-version', withCleanSystems);
export const entityDocuments = collection<EntityValues>('entity');
export const catalogueDocuments = collection<
  CatalogueValues & { kind: CatalogueKind; entryId: string; removed: boolean }
>('catalogue', (entry) => ({ ...entry, patterns: withoutSecretsIn(entry.patterns) }));
export const adequacyDocuments = collection<Adequacy>('adequacy');
export const settingsDocuments = collection<{ twoPeople: boolean }>('register-settings');
export const assignmentDocuments = collection<Destination & { job: Name }>('assignment', withoutSecretsIn);
export const ruleDocuments = collection<PatternRule>('assignment-rule', withoutSecretsIn);
export const aliasDocuments = collection<PurposeAlias>('purpose-alias');
export const classificationDocuments = collection<Classification>('classification');

/** The id of a document that exists once. */
export const SOLE = 'sole';
