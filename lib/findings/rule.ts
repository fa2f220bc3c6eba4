import { z } from 'zod';
import type { RunSpan } from '@/db/queries/runs';
import type { Bilingual, Language } from '@/lib/language/languages';
import type { Cadence } from '@/lib/lineage/cadence';
import type { CheckedProvenance } from '@/lib/lineage/commit-check';
import type { Run } from '@/lib/lineage/run-facts';
import type { RunPattern } from '@/lib/lineage/run-patterns';
import type { Name } from '@/lib/openlineage/naming';
import { nameSchema } from '@/lib/openlineage/naming';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import type { Exposure } from '@/lib/register/assignment/exposure';
import type { PlacedJob } from '@/lib/register/assignment/jobs';
import type { Catalogue } from '@/lib/register/catalogues/catalogue';
import type { Context } from '@/lib/register/catalogues/context';
import type { DeletionClass } from '@/lib/register/deletion/classes';
import type { Outliving } from '@/lib/register/deletion/outlived';
import type { PublishedNotice } from '@/lib/register/notices/published';
import type { Wording } from '@/lib/register/record/wording';
import type { Severity } from './severity';

export const KINDS = ['control', 'gap', 'drift'] as const;

/** What a finding is about. A rule has one finding per subject, however often it fires. */
export const subjectSchema = z.object({
  job: nameSchema.optional(),
  dataset: nameSchema.optional(),
  commit: z.string().optional(),
  deletionClassId: z.string().optional(),
  activityId: z.string().optional(),
  sourceActivityId: z.string().optional().describe('The activity whose data is read'),
});
export type Subject = z.infer<typeof subjectSchema>;

export interface Occurrence {
  subject: Subject;
  at: number;
  /** It ranks below the others: a finding that has only such occurrences is low. */
  warning?: boolean;
}

export interface ObservedRun extends Pick<Run, 'firstSeen' | 'state' | 'facts'> {
  job: Name;
  /** By the repository's latest answer. A commit never changes, so that answer corrects the earlier ones. */
  provenance: CheckedProvenance;
}

/** The words that a subject's ids stand for, and the particulars in each language. */
export interface Details {
  activity?: string;
  source?: string;
  details?: Record<Language, string[]>;
  /** In place of the rule's. */
  severity?: Severity;
  /** The personal data at stake, whether some is only suggested, and where it is sent. */
  data?: Record<Language, string[]>;
  suggested?: boolean;
  destination?: Name;
  /** Its subject goes by another name now, and another finding has taken its place. */
  folded?: true;
}

/** A state of affairs that holds now. With `at`, a later time is a new occurrence. */
export interface Condition extends Details {
  subject: Subject;
  activityId: string | null;
  at?: number;
  runKey?: string;
}

export interface RuleContext {
  catalogue: Catalogue;
  /** The rule's own, for the activity in question. */
  setting: { enabled: boolean; threshold: number };
  /** If it has not, the rule is asked again when it has. */
  hasPassed(time: number): boolean;
  inWords(describe: (wording: Wording) => string[]): Record<Language, string[]>;
}

/** A job that is not ruled out, and whose activity is not retired. */
export interface JobContext extends RuleContext {
  job: PlacedJob;
  /** Only while it belongs to no activity. */
  exposure: Exposure | null;
  /** Oldest first. */
  unfinished: RunSpan[];
  cadence: Cadence | undefined;
  latestRun: Run | undefined;
  /** Oldest first: the different things that its completed runs did, if there is more than one. */
  patterns: RunPattern[];
}

/** A job that the record leaves out: it is ruled out of scope, or its activity is retired. */
export interface ExcludedJobContext extends RuleContext {
  job: PlacedJob;
  /** Only while it is ruled out. */
  exposure: Exposure | null;
  /** The name of its activity, if it was reported after that was retired. */
  outlived: string | null;
}

export interface ActivityContext extends RuleContext {
  activityView: ActivityView;
  registerContext: Context;
  notices: PublishedNotice[];
  /** The other activities that write a dataset. */
  writersOf(datasetId: string): { id: string; name: string; purposes: { purpose: string }[] }[];
  /** Whether a note under Art. 6(4) covers its use of another activity's data. */
  isCompatibleWith(activityId: string): boolean;
}

/** A dataset that has a list of permitted sources. */
export interface DatasetContext extends RuleContext {
  dataset: Name;
  /** The activity that writes it. */
  activityId: string | null;
  /** The paths by which sources that are not on its list feed it. */
  undeclared: Name[][];
}

/** A rule looks at one run, job, activity or dataset, and is asked again when that changes. */
export interface Rule<Id extends string = string> {
  id: Id;
  kind: (typeof KINDS)[number];
  severity: Severity;
  /** `touches` names the law. A headline may use `{job}`, `{subject}`, `{commit}`, `{activity}` and the rest of `headlineOf`. */
  texts: Record<'name' | 'headline' | 'why' | 'touches' | 'closes', Bilingual>;
  offByDefault?: true;
  /** The default of the one number that can be tuned. For a rule on runs: the occurrences before it shows. */
  threshold?: number;
  onRun?(run: ObservedRun): Occurrence[];
  onJob?(context: JobContext): Condition[];
  onExcludedJob?(context: ExcludedJobContext): Condition[];
  onActivity?(context: ActivityContext): Condition[];
  onRetiredActivity?(context: ActivityContext): Condition[];
  onDataset?(context: DatasetContext): Condition[];
  onOutlivingCopy?(context: RuleContext & Outliving & { activityId: string | null }): Condition[];
  onDeletionClass?(context: RuleContext & { deletionClass: DeletionClass }): Condition[];
  /** Whether this later run of the job shows that the control works again. */
  recoveredBy?(run: ObservedRun): boolean;
  /** Findings with the same answer read as one incident. Without it, runs that belong together decide. */
  incident?(subject: Subject, details: Details): string | undefined;
}
