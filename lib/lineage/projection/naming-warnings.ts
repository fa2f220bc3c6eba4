import {
  type DatasetRow,
  insertNamespaces,
  type NamespaceRow,
  selectDatasets,
  selectNamespaces,
} from '@/db/queries/datasets';
import type { Transaction } from '@/db/store';
import { groupBy, idsOf, pluck, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Warning } from '@/lib/openlineage/event';
import { isLegalBasis } from '@/lib/openlineage/legal-basis';
import { canonicalNamespace } from '@/lib/openlineage/naming';
import { lacksScheme, nearlyMatches } from '@/lib/openlineage/near-miss';
import type { ResolvedEvent } from '../naming/resolve-event';

export interface Naming {
  event: ResolvedEvent;
  /** The datasets that this event was the first to name. */
  introduced: DatasetRow[];
  newJob: boolean;
}

/** Comparing is the one step that grows with the number of namespaces, and an event may name thousands of new namespaces. */
const COMPARED_PER_EVENT = 20;

async function namespaceNearMisses(tx: Transaction, namings: Naming[]): Promise<Warning[][]> {
  if (!namings.some(({ introduced, newJob }) => newJob || introduced.length > 0)) return namings.map(() => []);
  const known = await selectNamespaces(tx);
  const ids = new Set(idsOf(known));
  const before = known.length;
  const warnings = namings.map(({ event, introduced }) => {
    const namespaces = sortedSet(pluck(introduced, 'namespace'));
    const named = namespaces.map((namespace): Omit<NamespaceRow, 'id'> => ({ kind: 'dataset', namespace }));
    if (event.job) named.push({ kind: 'job', namespace: event.job.name.namespace });
    const fresh = named
      .map((one) => ({ ...one, id: digest(one.kind, one.namespace) }))
      .filter(({ id }) => !ids.has(id));
    const misses = fresh.slice(0, COMPARED_PER_EVENT).flatMap(({ kind, namespace }): Warning[] => {
      const match = known.find((other) => other.kind === kind && nearlyMatches(namespace, other.namespace));
      return match ? [{ code: 'namespace-near-miss', values: { namespace, known: match.namespace } }] : [];
    });
    for (const row of fresh) {
      known.push(row);
      ids.add(row.id);
    }
    return misses;
  });
  await insertNamespaces(tx, known.slice(before));
  return warnings;
}

async function datasetNearMisses(tx: Transaction, namings: Naming[]): Promise<Warning[][]> {
  const unseen = new Set(namings.flatMap(({ introduced }) => idsOf(introduced)));
  const likenesses = namings.flatMap(({ introduced }) => pluck(introduced, 'likeness'));
  const alike = groupBy(await selectDatasets(tx, 'likeness', likenesses), (row) => row.likeness);
  return namings.map(({ introduced }) =>
    introduced.flatMap(({ id, likeness, namespace, name }): Warning[] => {
      unseen.delete(id);
      const rows = alike.get(likeness) ?? [];
      const rootId = rows.find((row) => row.id === id)?.rootId;
      const match = rows.find(
        (row) => row.namespace === namespace && !row.useOf && row.rootId !== rootId && !unseen.has(row.id),
      );
      return match ? [{ code: 'dataset-near-miss', values: { namespace, name, known: match.name } }] : [];
    }),
  );
}

function basisWarnings({ job, tagged, runTagged }: ResolvedEvent): Warning[] {
  return [job?.processing, tagged, runTagged].flatMap((said): Warning[] =>
    said?.legalBasis && !isLegalBasis(said.legalBasis)
      ? [{ code: 'legal-basis-invalid', values: { value: said.legalBasis } }]
      : [],
  );
}

/** For each event, the reasons why it may be stored and yet not linked to the rest of the graph or the record. */
export async function namingWarnings(tx: Transaction, namings: Naming[]): Promise<Warning[][]> {
  const namespaces = await namespaceNearMisses(tx, namings);
  const datasets = await datasetNearMisses(tx, namings);
  return namings.map(({ event }, index) => [
    ...sortedSet(event.datasets.map(({ sent }) => sent.namespace))
      .filter(lacksScheme)
      .map(canonicalNamespace)
      .map((namespace): Warning => ({ code: 'namespace-no-scheme', values: { namespace } })),
    ...(namespaces[index] ?? []),
    ...(datasets[index] ?? []),
    ...basisWarnings(event),
  ]);
}
