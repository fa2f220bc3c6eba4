import { type JobReport, mapSaid, type Warning } from './event';
import { facetReader } from './facet-reader';
import { readLegalBasis } from './legal-basis';
import type { Name } from './naming';
import { withoutSecrets } from './secrets';
import { fromJobLineage } from './stated-lineage';
import { readOwners, readTags } from './tags';

export function readJob(name: Name, rawFacets: unknown, warnings: Warning[]): JobReport {
  const facets = facetReader(rawFacets, 'job.facets', warnings);
  facets.read('sql');
  return {
    name,
    facets: facets.present,
    processing: mapSaid(facets.read('processing'), ({ purpose, legal_basis: basis }) => ({
      purpose,
      legalBasis: basis && readLegalBasis(basis),
    })),
    tags: mapSaid(facets.read('tags'), readTags),
    owners: mapSaid(facets.read('ownership'), readOwners),
    type: facets.read('jobType'),
    declared: facets.read('nachweis_declared'),
    location: mapSaid(facets.read('sourceCodeLocation'), ({ version, repoUrl, url }) => ({
      commit: version,
      repository: mapSaid(repoUrl ?? url, withoutSecrets) ?? null,
    })),
    lineage: mapSaid(facets.read('jobLineage', 'lineage'), (facet) => fromJobLineage(name, facet)),
  };
}
