import { type DatasetRow, selectDatasets } from '@/db/queries/datasets';
import { selectIoSets, selectTouches } from '@/db/queries/io-sets';
import { selectJobs } from '@/db/queries/jobs';
import type { Reader } from '@/db/store';
import { byId, pluck, sortBy, sortedSet } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { compose } from '@/lib/emit/compose';
import { nameOf } from '@/lib/lineage/identity';
import type { Job } from '@/lib/lineage/job-facts';
import { resolveDataset } from '@/lib/lineage/naming/resolve-name';
import { loadRules } from '@/lib/lineage/naming/rules';
import { likenessOf } from '@/lib/lineage/projection/datasets';
import { current } from '@/lib/lineage/stamp';
import { dbtNodeKind } from '@/lib/openlineage/dbt';
import { foldNamespace, lacksHost } from '@/lib/openlineage/fold-systems';
import { manifestEvents, relationsOf, schemeOfAdapter } from './events';
import type { Manifest } from './manifest';

export interface Whereabouts {
  /** The warehouse. A manifest does not name it, so without this it is the one that holds the project's tables. */
  namespace?: string;
  environment?: string | null;
  /** As the next `dbt-ol build` would report it, so that a new model follows the project's assignment. */
  asRuns?: boolean;
}

/** By dataset, the dbt job that last built it. */
async function builders(db: Reader, rows: DatasetRow[]): Promise<Map<string, Job>> {
  const written = (await selectTouches(db, { rootIds: pluck(rows, 'rootId') })).filter(({ side }) => side === 'output');
  const ioSets = byId(await selectIoSets(db, pluck(written, 'ioSetId')));
  const jobs = byId(await selectJobs(db, pluck(ioSets.values(), 'jobId')));
  const built = written.flatMap(({ rootId, ioSetId }) => {
    const ioSet = ioSets.get(ioSetId);
    const job = jobs.get(ioSet?.jobId ?? '');
    const kind = job && dbtNodeKind({ name: job, type: current(job.facts.type) });
    return ioSet && job && (kind === 'MODEL' || kind === 'SNAPSHOT') ? { rootId, ioSet, job } : [];
  });
  const lastRunLast = sortBy(
    built,
    ({ ioSet }) => Number(!ioSet.isStatic),
    ({ ioSet }) => ioSet.lastSeen,
    ({ job }) => job.id,
  );
  return new Map(lastRunLast.map(({ rootId, job }) => [rootId, job]));
}

function warehouseAmong(rows: DatasetRow[], built: Map<string, Job>): string | undefined {
  const hosted = rows.filter((row) => !lacksHost(row.namespace));
  const byDbt = hosted.filter((row) => built.has(row.rootId));
  const namespaces = sortedSet((byDbt.length > 0 ? byDbt : hosted).map((row) => row.namespace));
  if (namespaces.length > 1)
    throw new HttpError(400, 'refusal.manifest-namespace', { namespaces: namespaces.join(', ') });
  return namespaces[0];
}

/** A manifest's events, under the warehouse and the jobs that the installation knows already. */
export async function locateManifest(
  db: Reader,
  manifest: Manifest,
  where: Whereabouts,
): Promise<{ namespace: string; events: string[] }> {
  const rules = await loadRules(db);
  const { environment } = where;
  const hostless = foldNamespace(`${schemeOfAdapter(manifest)}://`);
  const relations = relationsOf(manifest);
  const datasetIn = (namespace: string, name: string): ReturnType<typeof resolveDataset>['dataset'] =>
    resolveDataset({ namespace, name, environment }, rules).dataset;
  const likenesses = relations.map((name) => likenessOf(datasetIn(where.namespace ?? hostless, name)));
  const rows = await selectDatasets(db, 'likeness', likenesses);
  const built = await builders(db, rows);
  const namespace = where.namespace ?? warehouseAmong(rows, built) ?? hostless;
  const known = byId(rows);
  const jobOf = (relation: string): Job | undefined =>
    built.get(known.get(datasetIn(namespace, relation).id)?.rootId ?? '');
  const sibling = relations.map(jobOf).find((job) => job && current(job.facts.parent));

  const events = manifestEvents(manifest, {
    namespace,
    jobOf: (relation) => {
      const job = jobOf(relation);
      return job && nameOf(job);
    },
    runs: where.asRuns ? { namespace: sibling?.namespace, parent: current(sibling?.facts.parent)?.job } : undefined,
  });
  // What an earlier manifest said before the host was known would otherwise stand for ever.
  const gone = { _deleted: true };
  const withdrawals = (namespace === hostless ? [] : relations)
    .filter((name) => known.has(datasetIn(hostless, name).id))
    .map((name) =>
      compose('dbt-manifest', {
        eventTime: new Date(Date.parse(manifest.metadata.generated_at) + 1).toISOString(),
        dataset: { namespace: hostless, name, facets: { tags: gone, schema: gone, ownership: gone } },
      }),
    );
  return { namespace, events: [...events, ...withdrawals] };
}
