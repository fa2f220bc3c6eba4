import { type JobReport, mapSaid, type Processing, type Tag, type Warning } from './event';
import { facetReader } from './facet-reader';
import { isLegalBasis, readLegalBasis } from './legal-basis';
import { type Name, withoutCredentials } from './naming';
import { fromJobLineage } from './stated-lineage';

export function readJob(name: Name, rawFacets: unknown, warnings: Warning[]): JobReport {
  const facets = facetReader(rawFacets, 'job.facets', warnings);
  const processing = (purpose: string | null, sentBasis: string | null): Processing => {
    const legalBasis = sentBasis && readLegalBasis(sentBasis);
    if (legalBasis && !isLegalBasis(legalBasis))
      warnings.push({ code: 'legal-basis-invalid', values: { value: legalBasis } });
    return { purpose, legalBasis };
  };
  const tag = (tags: Tag[], key: string): string | null =>
    tags.find((one) => one.key.toLowerCase() === key)?.value.trim() || null;
  facets.read('sql');
  return {
    name,
    facets: facets.present,
    processing: mapSaid(facets.read('processing'), (facet) => processing(facet.purpose, facet.legal_basis)),
    tagged: mapSaid(facets.read('tags'), ({ tags }) => processing(tag(tags, 'purpose'), tag(tags, 'legal_basis'))),
    type: facets.read('jobType'),
    declared: facets.read('nachweis_declared'),
    location: mapSaid(facets.read('sourceCodeLocation'), ({ version, repoUrl, url }) => ({
      commit: version,
      repository: mapSaid(repoUrl ?? url, withoutCredentials) ?? null,
    })),
    lineage: mapSaid(facets.read('jobLineage', 'lineage'), (facet) => fromJobLineage(name, facet)),
  };
}
