import { z } from 'zod';
import { pluck, sortBy, sortedSet, uniqueById } from '@/lib/base/collections';
import { nameSchema } from '@/lib/openlineage/naming';
import type { OpenActivity } from '../activities/load-register';
import type { Catalogue } from '../catalogues/catalogue';
import type { Context } from '../catalogues/context';
import { withProposals } from '../evidence/differences';
import type { DatasetUse, Evidence } from '../evidence/evidence';
import { unlistedAbroad } from '../record/chain';
import { countryName, inEea } from '../record/countries';
import type { ActivityRecord } from '../record/record';
import type { Wording } from '../record/wording';
import { type Assessment, type Coverage, coverageSchema } from './assessment';
import { decidesByMachine, HINTS, hintsIn, isScreeningDue } from './screening';

const uncoveredSchema = coverageSchema.omit({ sourceIds: true }).extend({ sources: z.array(nameSchema) });

/** Where an activity stands under Art. 35. */
export const impactSchema = z.object({
  hints: z.array(z.enum(HINTS)).describe('Why it should be screened'),
  screeningDue: z.boolean(),
  status: z.enum(['none', 'open', 'concluded', 'reopened', 'negative']).describe('Of its impact assessment'),
  concludedOn: z.string().nullable(),
  uncovered: uncoveredSchema.nullable().describe('What has reopened it'),
});
export type Impact = z.infer<typeof impactSchema>;

/** What it reads and does not write itself. */
function sourcesOf({ uses }: Evidence): DatasetUse['dataset'][] {
  const written = new Set(uses.flatMap(({ side, dataset }) => (side === 'output' ? dataset.id : [])));
  return uniqueById(pluck(uses, 'dataset')).filter(({ id }) => !written.has(id));
}

function coverageOf(record: ActivityRecord, evidence: Evidence, catalogue: Catalogue): Coverage {
  const countries = pluck([...(record.transfers ?? []), ...unlistedAbroad(record, catalogue)], 'country');
  return {
    sourceIds: sortedSet(pluck(sourcesOf(evidence), 'id')),
    data: sortedSet((record.data ?? []).map(({ category }) => catalogue.resolve('data', category))),
    specialCategories: sortedSet(pluck(record.specialCategories ?? [], 'special')),
    countries: sortedSet(countries.filter((code) => !inEea(code))),
    purposes: sortedSet(pluck(record.purposes ?? [], 'purpose')),
    subjects: sortedSet((record.subjects ?? []).map(({ subject }) => catalogue.resolve('subject', subject))),
    criminalData: sortedSet(pluck(record.criminalData ?? [], 'description')),
    automatedDecisions: decidesByMachine(record) ? [record.automatedDecisions ?? ''] : [],
  };
}

/** By the record and the evidence together. */
export function coverageIn({ document, activity, evidence, context }: OpenActivity): Coverage {
  return coverageOf(withProposals(document, activity.differences).record, evidence, context.catalogue);
}

/** `record` has taken in all that the evidence shows. `formerIds` are those that a dataset had under other names. */
export function impactOf(
  id: string,
  record: ActivityRecord,
  evidence: Evidence,
  assessment: Assessment | undefined,
  { catalogue, attachments }: Context,
  formerIds: (datasetId: string) => string[],
): Impact {
  const hints = hintsIn(record, evidence, catalogue);
  const attached = attachments.flatMap(({ activityId, covers, datedOn, at }) =>
    activityId === id && covers ? { covers, at, on: datedOn, decision: 'proceed' } : [],
  );
  const own = assessment?.conclusion ? [{ ...assessment.conclusion, on: assessment.conclusion.at.slice(0, 10) }] : [];
  const latest = sortBy(
    [...attached, ...own],
    ({ on }) => on ?? '',
    ({ at }) => Date.parse(at),
  ).at(-1);
  if (!latest)
    return {
      hints,
      screeningDue: !assessment && isScreeningDue(record, hints),
      status: assessment ? 'open' : 'none',
      concludedOn: null,
      uncovered: null,
    };
  const now = coverageOf(record, evidence, catalogue);
  const covered = {
    ...latest.covers,
    data: latest.covers.data.map((term) => catalogue.resolve('data', term)),
    subjects: latest.covers.subjects.map((term) => catalogue.resolve('subject', term)),
  };
  const added = (part: keyof Coverage): string[] => {
    const earlier = new Set(covered[part]);
    return now[part].filter((one) => !earlier.has(one));
  };
  const sourceIds = new Set(
    added('sourceIds').filter((one) => !formerIds(one).some((former) => covered.sourceIds.includes(former))),
  );
  const uncovered = {
    sources: sourcesOf(evidence).flatMap(({ id, names }) => (sourceIds.has(id) ? names.slice(0, 1) : [])),
    data: added('data'),
    specialCategories: added('specialCategories'),
    countries: added('countries'),
    purposes: added('purposes'),
    subjects: added('subjects'),
    criminalData: added('criminalData'),
    automatedDecisions: added('automatedDecisions'),
  };
  const isReopened = Object.values(uncovered).some((list) => list.length > 0);
  const status = latest.decision === 'stop' ? 'negative' : isReopened ? 'reopened' : 'concluded';
  return { hints, screeningDue: false, status, concludedOn: latest.on, uncovered: isReopened ? uncovered : null };
}

export function uncoveredInWords({ uncovered }: Impact, { t, term, entry }: Wording): string[] {
  if (!uncovered) return [];
  return [
    ...uncovered.sources.map(({ namespace, name }) => t('assessment.newSource', { name: `${namespace}/${name}` })),
    ...uncovered.data.map((one) => t('assessment.newCategory', { name: term('data', one) })),
    ...uncovered.specialCategories.map((special) =>
      t('assessment.newCategory', { name: entry('specialCategories', { special }).title }),
    ),
    ...uncovered.countries.map((code) => t('assessment.newCountry', { name: countryName(code, t.language) })),
    ...uncovered.purposes.map((one) => `${t('field.purpose')}: ${one}`),
    ...uncovered.subjects.map((one) => `${t('field.subject')}: ${term('subject', one)}`),
    ...uncovered.criminalData.map((name) => t('assessment.newCategory', { name })),
    ...uncovered.automatedDecisions.map((one) => `${t('privacy.automated')}: ${one}`),
  ];
}
