import type { LineageEvent, Said, Tag } from './event';
import type { Facet } from './facets';
import { readTags } from './tags';

/** The provider sends a DAG's tags as a list, or as Python prints one. */
export function readDagTags(facet: Said<Facet<'airflow'>>): Tag[] | undefined {
  const sent = facet?.dag?.tags;
  const words =
    typeof sent === 'string' ? Array.from(sent.matchAll(/'([^']+)'|"([^"]+)"/g), ([, a, b]) => a ?? b) : sent;
  return words && readTags({ tags: words.flatMap((key) => (key ? { key, value: key, field: null } : [])) });
}

/** Older providers send no `tags` facet. The DAG's tags then stand in the run's own facet alone. */
export function withDagTags(event: LineageEvent): LineageEvent {
  const { job, run } = event;
  if (!job || job.tags !== undefined || !run?.dagTags) return event;
  return { ...event, job: { ...job, tags: run.dagTags, facets: [...job.facets, ['tags', false]] } };
}
