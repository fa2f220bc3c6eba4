import { z } from 'zod';
import type { Message } from '@/lib/language/translate';
import type { RunFacts } from '@/lib/lineage/run-facts';
import { type Name, nameSchema } from '@/lib/openlineage/naming';

export const SEVERITIES = ['low', 'medium', 'high', 'critical'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What a finding is about. A rule has one finding per subject, however often it fires. */
export const subjectSchema = z.object({
  job: nameSchema,
  dataset: nameSchema.optional(),
  commit: z.string().optional(),
});
export type Subject = z.infer<typeof subjectSchema>;

export interface Occurrence {
  subject: Subject;
  at: number;
}

export interface ObservedRun {
  job: Name;
  firstSeen: number;
  facts: RunFacts;
}

export interface Rule<Id extends string = string> {
  id: Id;
  kind: 'control' | 'gap' | 'drift';
  severity: Severity;
  /** What this run gives rise to, from all that is known of it. Pure: it is asked again whenever the run changes. */
  inspect(run: ObservedRun): Occurrence[];
  headline(subject: Subject): Message;
}
