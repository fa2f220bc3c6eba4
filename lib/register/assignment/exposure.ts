import { z } from 'zod';
import { selectDatasets } from '@/db/queries/datasets';
import { selectTouches } from '@/db/queries/io-sets';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, mapValues, pluck, required, sortBy, sortByFields, sortedSet } from '@/lib/base/collections';
import { loadSchemas } from '@/lib/lineage/schemas';
import { nameSchema, schemeOf } from '@/lib/openlineage/naming';
import type { Catalogue } from '../catalogues/catalogue';
import { loadCatalogue } from '../catalogues/context';
import { fromClaims, holdsNoPersonalData } from '../evidence/claims';
import { type DatasetEvidence, loadDatasetEvidence, loadJobClaims } from '../evidence/dataset-evidence';
import { systemFinder } from '../evidence/proposals';
import { inEea } from '../record/countries';
import { CRIMINAL } from '../record/vocabularies';
import type { Wording } from '../record/wording';
import { hintsFor, UNSPECIFIED } from '../suggestions/hints';

/** What is at stake in a job that no record covers. */
export const exposureSchema = z.object({
  rank: z.int().describe('0 without personal data. One more each for personal data, Art. 9 data and sending it out.'),
  categories: z.array(z.string()).describe('Tagged, accepted or only suggested; the gravest first'),
  special: z.array(z.string()).describe('The Art. 9 categories that no category of data stands for'),
  suggested: z.boolean().describe('Some of it is only suggested'),
  destination: nameSchema.nullable().describe('A dataset that it writes outside the organisation or the EEA'),
});
export type Exposure = z.infer<typeof exposureSchema>;

export const NO_EXPOSURE: Exposure = { rank: 0, categories: [], special: [], suggested: false, destination: null };

/** Data is handed over by these, rather than kept. */
const OUTWARD = /^(s?ftps?|https?|smtps?|mailto|scp|webhook)$/;
const GRAVE = ['salary', 'official-id', 'bank', 'credentials', 'score', 'location'];

function destinationFinder(catalogue: Catalogue): (dataset: DatasetEvidence) => boolean {
  const systemOf = systemFinder(catalogue);
  return (dataset) => {
    if (holdsNoPersonalData(dataset)) return false;
    if (fromClaims(dataset, catalogue).some(({ section }) => section === 'transfers')) return true;
    const system = systemOf(dataset.names);
    if (!system) return dataset.names.some(({ namespace }) => OUTWARD.test(schemeOf(namespace) ?? ''));
    const outside = system.recipient && catalogue.find('recipient', system.recipient)?.recipientType !== 'internal';
    return Boolean(outside || (system.country && !inEea(system.country)));
  };
}

/** By job. */
export async function weighJobs(
  db: Reader,
  ioSets: { id: string; jobId: string | null }[],
): Promise<Map<string | null, Exposure>> {
  if (ioSets.length === 0) return new Map();
  const touches = await selectTouches(db, { ioSetIds: idsOf(ioSets) });
  const rootIds = new Set(pluck(touches, 'rootId'));
  const catalogue = await loadCatalogue(db);
  const datasets = await loadDatasetEvidence(db, rootIds);
  const schemas = await loadSchemas(db, await selectDatasets(db, 'rootId', rootIds));
  const jobClaims = await loadJobClaims(db, sortedSet(pluck(ioSets, 'jobId')));
  const hints = mapValues(datasets, (one) => pluck(hintsFor(one, schemas.get(one.id) ?? [], catalogue), 'category'));
  const isOutside = destinationFinder(catalogue);
  const isSpecial = (category: string): string | null =>
    category === CRIMINAL ? category : (catalogue.find('data', category)?.special ?? null);
  const byIoSet = groupBy(touches, ({ ioSetId }) => ioSetId);

  const byJob = groupBy(ioSets, ({ jobId }) => jobId);
  return mapValues(byJob, (own, jobId) => {
    const touched = own.flatMap(({ id }) => byIoSet.get(id) ?? []);
    const used = sortByFields(touched, 'rootId');
    const datasetIds = sortedSet(pluck(used, 'rootId'));
    const evidence = (id: string): DatasetEvidence => required(datasets.get(id), 'dataset');
    const said = [...datasetIds.map(evidence), { claims: jobClaims.get(jobId ?? '') ?? [] }].flatMap((one) =>
      fromClaims(one, catalogue),
    );
    const valuesIn = (section: string, field: string): string[] =>
      said.filter((one) => one.section === section).map(({ entry }) => String(entry[field]));
    const known = valuesIn('data', 'category');
    const named = sortedSet([...known, ...datasetIds.flatMap((id) => hints.get(id) ?? [])]);
    const special = sortedSet(valuesIn('specialCategories', 'special')).filter(
      (one) => !named.map(isSpecial).includes(one),
    );
    const unnamed = named.length + special.length === 0 && valuesIn('subjects', 'subject').length > 0;
    const categories = sortBy(unnamed ? [UNSPECIFIED] : named, (one) =>
      isSpecial(one) ? -1 : GRAVE.includes(one) ? GRAVE.indexOf(one) : GRAVE.length,
    );
    const personal = categories.length + special.length > 0;
    const outputs = used.filter(({ side }) => side === 'output').map(({ rootId }) => evidence(rootId));
    const destination = (personal && outputs.find(isOutside)?.names[0]) || null;
    const rank = [personal, special.length > 0 || categories.some(isSpecial), destination].filter(Boolean).length;
    const suggested = named.some((one) => !known.includes(one));
    return { rank, categories, special, suggested, destination };
  });
}

/** Of a group of jobs, the gravest first. */
export function combinedExposure(all: Exposure[]): Exposure {
  return {
    ...(all[0] ?? NO_EXPOSURE),
    categories: [...new Set(all.flatMap(({ categories }) => categories))],
    special: sortedSet(all.flatMap(({ special }) => special)),
    suggested: all.some(({ suggested }) => suggested),
  };
}

export function exposedData({ categories, special }: Exposure, wording: Wording): string[] {
  return [
    ...special.map((one) => wording.entry('specialCategories', { special: one }).title),
    ...categories.map((one) => wording.term('data', one)),
  ];
}
