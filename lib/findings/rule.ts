import { z } from 'zod';
import type { RunSpan } from '@/db/queries/runs';
import type { Language } from '@/lib/language/languages';
import type { CheckedProvenance } from '@/lib/lineage/commit-check';
import type { Habit } from '@/lib/lineage/habits';
import type { Run } from '@/lib/lineage/run-facts';
import type { Tempo } from '@/lib/lineage/tempo';
import type { Name } from '@/lib/openlineage/naming';
import { nameSchema } from '@/lib/openlineage/naming';
import type { Catalogue } from '@/lib/register/catalogue';
import type { Dossier } from '@/lib/register/dossier';
import type { Exposure } from '@/lib/register/exposure';
import type { PlacedJob } from '@/lib/register/jobs';
import type { Wording } from '@/lib/register/wording';
import type { Severity } from './severity';

export const KINDS = ['control', 'gap', 'drift'] as const;

/** What a finding is about. A rule has one finding per subject, however often it fires. */
export const subjectSchema = z.object({
  job: nameSchema.optional(),
  dataset: nameSchema.optional(),
  commit: z.string().optional(),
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
  /** Each reading of its commit since it ran, the present one last. A later answer does not undo an earlier one. */
  readings: CheckedProvenance[];
}

/** The words that a subject's ids stand for, and the particulars in each language. */
export interface Account {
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
export interface Condition extends Account {
  subject: Subject;
  activityId: string | null;
  at?: number;
  runKey?: string;
}

/** All that a rule may look at when it surveys. Retired activities and jobs out of scope are not in it. */
export interface Scene {
  now: number;
  catalogue: Catalogue;
  dossiers: Dossier[];
  jobs: PlacedJob[];
  /** Only for jobs that belong to no activity. */
  exposureOf(jobId: string): Exposure;
  unfinished: RunSpan[];
  /** Only for jobs with an unfinished run, or silent for an hour. */
  tempoOf(jobId: string): Tempo | undefined;
  /** Only for jobs whose activity has switched on a rule that is off by default. */
  latestRunOf(jobId: string): Run | undefined;
  /** The pairs of activities that have a note under Art. 6(4), by `compatibilityId`. */
  compatible: Set<string>;
  /** Each published dataset, with the paths by which sources that are not on its list feed it. */
  published: { dataset: Name; undeclared: Name[][] }[];
  /** By job, oldest first: the different things that its completed runs did. Only for jobs that did more than one. */
  habits: Map<string | null, Habit[]>;
  settingOf(rule: Rule, activityId: string | null): { enabled: boolean; threshold: number };
  inWords(describe: (wording: Wording) => string[]): Record<Language, string[]>;
}

/** A rule either inspects runs or surveys the scene. Both are pure. Its texts are `rule.<id>.*` in the catalogue. */
export interface Rule<Id extends string = string> {
  id: Id;
  kind: (typeof KINDS)[number];
  severity: Severity;
  offByDefault?: true;
  /** The default of the one number that can be tuned. For a rule that inspects runs: the occurrences before it shows. */
  threshold?: number;
  /** What this run gives rise to, from all that is known of it. It is asked again whenever that changes. */
  inspect?(run: ObservedRun): Occurrence[];
  survey?(scene: Scene): Condition[];
  /** Whether this later run of the job shows that the control works again. */
  recoveredBy?(run: ObservedRun): boolean;
  /** Findings with the same answer read as one incident. Without it, runs that belong together decide. */
  incident?(subject: Subject, account: Account): string | undefined;
}
