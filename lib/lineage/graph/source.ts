import { type ColumnStepRow, type EdgeRow, type Step, selectColumnEdges, selectEdges } from '@/db/queries/edges';
import type { IoSetRow } from '@/db/queries/io-sets';
import { selectJobs } from '@/db/queries/jobs';
import { firstEntryTime } from '@/db/queries/log';
import { selectColumnEdgesAt } from '@/db/queries/statements';
import type { Reader } from '@/db/store';
import { groupBy, pluck, required } from '@/lib/base/collections';
import { historyOf, predatesHistory } from '@/lib/evidence/history';
import type { Name } from '@/lib/openlineage/naming';
import { resolveDatasets } from '../datasets';
import { type Identified, nameOf } from '../identity';

/** The lineage at one moment. Ids are those of the roots that datasets had then. */
export interface GraphSource {
  /** Whether it is the lineage as it was known then, and not today's. */
  stored: boolean;
  edges(step: Omit<Step, 'asOf'>, limit: number): Promise<EdgeRow[]>;
  columnEdges(step: Omit<Step, 'asOf'>, columns: Iterable<string>): Promise<ColumnStepRow[]>;
  datasets(ids: Iterable<string>): Promise<(id: string) => Identified>;
  /** The names of these IO sets' jobs, by id. */
  jobs(ioSets: IoSetRow[]): Promise<Map<string | null, Name>>;
}

export interface KnownIoSet {
  /** The key that the hash-chained history has it under. */
  footprint: IoSetRow;
  job: Name | null;
  /** In each, every input feeds every output. */
  bundles: Record<'input' | 'output', string[]>[];
  statementIds: string[];
}

export const ioSetHistory = historyOf<KnownIoSet>('footprint');
/** One for each name of a dataset. */
export const datasetHistory = historyOf<Name & { rootId: string }>('dataset');

/** Today's lineage, or with `asOf` the edges in it that had first run by then. */
function presentSource(db: Reader, asOf: number | undefined): GraphSource {
  return {
    stored: false,
    edges: (step, limit) => selectEdges(db, { ...step, asOf }, limit),
    columnEdges: (step, columns) => selectColumnEdges(db, { ...step, asOf }, columns),
    datasets: (ids) => resolveDatasets(db, ids),
    async jobs(ioSets) {
      const rows = await selectJobs(db, new Set(pluck(ioSets, 'jobId')));
      return new Map(rows.map((job) => [job.id, nameOf(job)]));
    },
  };
}

async function storedSource(db: Reader, asOf: number): Promise<GraphSource> {
  const known = [...(await ioSetHistory.at(db, asOf)).values()];
  const names = await datasetHistory.at(db, asOf);
  const rootOf = (id: string): string => names.get(id)?.rootId ?? id;
  const membersOf = groupBy(names.keys(), rootOf);
  const bundles = known.flatMap(({ footprint: ioSet, bundles }) =>
    bundles.map(({ input, output }) => ({ ioSet, input: input.map(rootOf), output: output.map(rootOf) })),
  );
  const stated = known.flatMap(({ footprint: ioSet, statementIds }) => statementIds.map((id) => ({ id, ioSet })));
  const byStatement = groupBy(stated, ({ id }) => id);
  const jobs = new Map(known.flatMap(({ footprint: ioSet, job }) => (job ? [[ioSet.jobId, job]] : [])));
  return {
    stored: true,
    async edges({ rootIds, direction }, limit) {
      const wanted = new Set(rootIds);
      const near = (ids: string[], side: Step['direction']): string[] =>
        side === direction ? ids.filter((id) => wanted.has(id)) : ids;
      const edges: EdgeRow[] = [];
      for (const { ioSet, input, output } of bundles) {
        const targets = near(output, 'upstream');
        for (const from of near(input, 'downstream'))
          for (const to of targets) if (edges.length < limit) edges.push({ from, to, ioSet });
      }
      return edges;
    },
    async columnEdges({ rootIds, direction }) {
      // A statement is stored by its content, and stays when no IO set has it any more.
      const memberIds = [...rootIds].flatMap((id) => membersOf.get(id) ?? []);
      const rows = await selectColumnEdgesAt[direction](db, memberIds);
      return rows.flatMap(({ statementId, fromId, toId, ...columns }) =>
        (byStatement.get(statementId) ?? []).map(({ ioSet }) => ({
          ...columns,
          from: rootOf(fromId),
          to: rootOf(toId),
          ioSet,
        })),
      );
    },
    async datasets(ids) {
      const unnamed = [...ids].filter((id) => !names.has(id));
      const unknown = await resolveDatasets(db, unnamed);
      return (id) =>
        names.has(id) ? { id: rootOf(id), ...nameOf(required(names.get(rootOf(id)), 'dataset')) } : unknown(id);
    },
    jobs: async () => jobs,
  };
}

/** Production has a stored history from its first log entry. Imported events tell of the time before. */
export async function graphAt(db: Reader, asOf?: number, environment?: string | null): Promise<GraphSource> {
  const stored =
    asOf !== undefined && !environment && asOf >= (await firstEntryTime(db)) && !(await predatesHistory(db, asOf));
  return stored ? storedSource(db, asOf) : presentSource(db, asOf);
}
