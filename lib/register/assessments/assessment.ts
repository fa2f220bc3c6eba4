import { z } from 'zod';
import { collection } from '@/lib/evidence/documents';

export const LEVELS = ['low', 'medium', 'high'] as const;
export type Level = (typeof LEVELS)[number];
export const DECISIONS = ['proceed', 'stop'] as const;

/** What an activity involves, as far as it bears on the risk. */
export const coverageSchema = z.object({
  sourceIds: z.array(z.string()),
  data: z.array(z.string()),
  specialCategories: z.array(z.string()),
  countries: z.array(z.string()),
  purposes: z.array(z.string()),
  subjects: z.array(z.string()),
  criminalData: z.array(z.string()),
  automatedDecisions: z.array(z.string()),
});
export type Coverage = z.infer<typeof coverageSchema>;

const text = z.string().nullable();
const level = z.enum(LEVELS);
const stated = { by: z.string(), at: z.string() };

export const riskSchema = z.object({
  risk: z.string(),
  likelihood: level,
  severity: level,
  measures: text,
  residualLikelihood: level.nullable(),
  residualSeverity: level.nullable(),
});
export type Risk = z.infer<typeof riskSchema>;

/** Art. 35(7), by activity. A stored format: add to it, never change it. */
export const assessmentSchema = z.object({
  description: text.describe('What the record and the lineage do not say'),
  necessity: text,
  proportionality: text,
  risks: z.array(riskSchema),
  views: text.describe('Of the people concerned, or their representatives: Art. 35(9)'),
  advice: z.object({ text: z.string(), ...stated }).nullable(),
  consultedOn: text.describe('Art. 36'),
  answeredOn: text,
  authorityAnswer: text,
  conclusion: z
    .object({ decision: z.enum(DECISIONS), reason: z.string(), covers: coverageSchema, ...stated })
    .nullable(),
});
export type Assessment = z.infer<typeof assessmentSchema>;

export const assessmentDocuments = collection('assessment', assessmentSchema);

export const BLANK_ASSESSMENT: Assessment = {
  description: null,
  necessity: null,
  proportionality: null,
  risks: [],
  views: null,
  advice: null,
  consultedOn: null,
  answeredOn: null,
  authorityAnswer: null,
  conclusion: null,
};

/** High where one of the two is high and the other at least medium, and low where one is low and the other at most medium. */
export function levelOf(likelihood: Level | null, severity: Level | null): Level | null {
  if (!likelihood || !severity) return null;
  const sum = LEVELS.indexOf(likelihood) + LEVELS.indexOf(severity);
  return sum > 2 ? 'high' : sum < 2 ? 'low' : 'medium';
}

/** The gravest risk that remains. Null until each has been weighed. */
export function residualRisk({ risks }: Assessment): Level | null {
  const levels = risks.map((one) => levelOf(one.residualLikelihood, one.residualSeverity));
  return levels.includes(null) ? null : (LEVELS.findLast((one) => levels.includes(one)) ?? null);
}

export const OPEN_STEPS = ['necessity', 'proportionality', 'risks', 'measures', 'advice', 'consultation'] as const;

/** What has to be done before the processing may go ahead. */
export function openSteps(assessment: Assessment): (typeof OPEN_STEPS)[number][] {
  const { necessity, proportionality, risks, advice, answeredOn, authorityAnswer } = assessment;
  const done = {
    necessity,
    proportionality,
    risks: risks.length > 0,
    measures: risks.every((one) => one.measures && one.residualLikelihood && one.residualSeverity),
    advice,
    consultation: residualRisk(assessment) !== 'high' || (answeredOn && authorityAnswer),
  };
  return OPEN_STEPS.filter((step) => !done[step]);
}
