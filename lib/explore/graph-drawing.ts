import type { Reader } from '@/db/store';
import { byId, groupBy, mapValues, pluck, required, sortedSet } from '@/lib/base/collections';
import { momentMs } from '@/lib/base/time';
import { findFindings } from '@/lib/findings/findings';
import type { Translator } from '@/lib/language/translate';
import { columnsOf } from '@/lib/lineage/column-spelling';
import { describeDatasets, resolveDatasets } from '@/lib/lineage/datasets';
import type { Edge } from '@/lib/lineage/graph/graph';
import { walkGraph } from '@/lib/lineage/graph/graph';
import { getDataset } from '@/lib/lineage/graph/neighbours';
import { type GraphSource, graphAt } from '@/lib/lineage/graph/source';
import { identifyDataset } from '@/lib/lineage/identity';
import { redactedId } from '@/lib/lineage/visibility';
import { entryName } from '@/lib/register/catalogues/catalogue';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { showsPersonalData } from '@/lib/register/evidence/claims';
import { loadDatasetEvidence } from '@/lib/register/evidence/dataset-evidence';
import { systemFinder } from '@/lib/register/evidence/proposals';
import type { Arrow, Box, Drawing } from './drawing';
import { plainBox } from './drawing';
import { layOut } from './layout';
import type { Revealed, View } from './view';
import { DIRECTIONS, isOpen, reveal, stepKey, toggled, viewQuery } from './view';

const COLUMNS_SHOWN = 30;
const PATH_DEPTH = 20;
const PATH_EDGES = 150;

type ColumnEdge = Pick<Arrow, 'from' | 'to' | 'fromColumn' | 'toColumn'>;

/** The column edges up and down from the lit column, with datasets by id. */
async function litPath(db: Reader, { trace, asOf }: View): Promise<ColumnEdge[]> {
  const [, id, column] = /^([^.]+)\.(.+)$/s.exec(trace ?? '') ?? [];
  if (!id) return [];
  const dataset = await getDataset(db, id);
  const graphs = await Promise.all(
    DIRECTIONS.map((direction) =>
      walkGraph(db, { ...dataset, column, direction, depth: PATH_DEPTH, asOf: asOf ? momentMs(asOf) : undefined }),
    ),
  );
  const seen = ({ namespace, column }: Edge['from']): string | undefined =>
    db.visibility.hides(namespace) ? undefined : column;
  return graphs
    .flatMap(({ edges }) => edges.slice(0, PATH_EDGES))
    .map(({ from, to }) => ({ from: from.id, to: to.id, fromColumn: seen(from), toColumn: seen(to) }));
}

/** Datasets whose latest checks failed. */
async function failingDatasets(db: Reader, t: Translator): Promise<Set<string>> {
  const findings = await findFindings(db, { rule: ['assertion-failed'] }, t);
  const failing = findings.flatMap(({ recovered, subject }) =>
    !recovered && subject.dataset ? identifyDataset(subject.dataset).id : [],
  );
  const resolve = await resolveDatasets(db, failing);
  return new Set(failing.map((id) => resolve(id).id));
}

async function boxesOf(
  db: Reader,
  source: GraphSource,
  view: View,
  { ids, edges }: Revealed,
  lit: Map<string, string[]>,
  t: Translator,
): Promise<Map<string, Box>> {
  const datasets = [...ids].map(await source.datasets(ids));
  // Types and marks are today's, so a view of what was known earlier has none.
  const present = source.stored ? [] : datasets;
  const described = byId(await describeDatasets(db, present));
  const evidence = await loadDatasetEvidence(db, described.keys());
  const failing = source.stored ? new Set() : await failingDatasets(db, t);
  const catalogue = await loadCatalogue(db);
  const systemOf = systemFinder(catalogue);
  const unfolded = view.columns.filter((id) => ids.has(id));
  const columns = await columnsOf(db, unfolded);
  const neighbours = { upstream: groupBy(edges, (edge) => edge.to), downstream: groupBy(edges, (edge) => edge.from) };

  return mapValues(byId(datasets), (dataset): Box => {
    const { id, name, namespace } = dataset;
    const { type = null, droppedAt = null } = described.get(id) ?? {};
    if (db.visibility.hides(namespace)) return plainBox(redactedId(dataset), t('graph.hidden'), '', { look: 'hidden' });
    const own = evidence.get(id) ?? { names: [dataset], claims: [] };
    const system = systemOf(own.names);
    const path = lit.get(id) ?? [];
    const steps = DIRECTIONS.flatMap((side): Box['steps'] => {
      const others = new Set(
        (neighbours[side].get(id) ?? []).map((edge) => (side === 'upstream' ? edge.from : edge.to)),
      );
      const open = isOpen(view, side, id);
      const count = [...others].filter((one) => !ids.has(one)).length;
      const href = viewQuery(view, { open: toggled(view.open, stepKey(side, id)) });
      if ((open ? others.size : count) === 0) return [];
      const label = t(open ? 'graph.fold' : 'graph.reveal', { side, name, count });
      return [{ side, href, text: open ? '−' : `+${count}`, label }];
    });
    const marks: (Box['marks'][number] | false)[] = [
      showsPersonalData(own, catalogue) && { tone: 'warn', label: t('graph.personal') },
      failing.has(id) && { tone: 'bad', label: t('graph.failing') },
      droppedAt !== null && { tone: 'plain', label: t('dataset.dropped') },
    ];
    const listed = sortedSet([...path, ...(columns.get(id) ?? []).slice(0, COLUMNS_SHOWN)]);
    const unlisted = (columns.get(id) ?? []).filter((column) => !listed.includes(column)).length;
    const typeName = type && t('graph.type', { type: type.replace(/\W/g, '_'), sent: type });
    return {
      id,
      type,
      steps,
      look: id === view.dataset ? 'focus' : 'plain',
      title: name,
      subtitle: [typeName, system ? entryName(system, t.language) : namespace].filter(Boolean).join(' · '),
      marks: marks.filter((mark) => mark !== false),
      href: viewQuery(view, { panel: id }),
      columnsToggle: {
        label: t('graph.columnsOf', { name }),
        href: viewQuery(view, { columns: toggled(view.columns, id) }),
      },
      moreColumns:
        unlisted > 0
          ? { label: t('graph.moreColumns', { count: unlisted }), href: viewQuery(view, { panel: id }) }
          : undefined,
      columns: listed.map((column) => ({
        name: column,
        lit: path.includes(column),
        href: viewQuery(view, { trace: view.trace === `${id}.${column}` ? undefined : `${id}.${column}` }),
      })),
    };
  });
}

/** A view of the lineage, laid out, and each group's datasets. */
export async function drawGraph(db: Reader, asked: View, t: Translator): Promise<Drawing & Pick<Revealed, 'groups'>> {
  const { environment } = await getDataset(db, asked.dataset);
  const source = await graphAt(db, asked.asOf ? momentMs(asked.asOf) : undefined, environment);
  const view = { ...asked, dataset: (await source.datasets([asked.dataset]))(asked.dataset).id };
  const path = await litPath(db, view);
  const ends = path.flatMap(({ from, to, fromColumn, toColumn }) => [
    { id: from, column: fromColumn },
    { id: to, column: toColumn },
  ]);
  const byDataset = groupBy(ends, ({ id }) => id);
  const lit = mapValues(byDataset, (own) => pluck(own, 'column'));
  const revealed = await reveal(source, view, [...lit.keys()]);
  const boxes = await boxesOf(db, source, view, revealed, lit, t);
  const shown = revealed.edges.filter(({ from, to }) => boxes.has(from) && boxes.has(to));
  const jobs = await source.jobs(pluck(shown, 'ioSet'));
  const idOf = (id: string): string => required(boxes.get(id), 'box').id;

  const byEnds = groupBy(shown, ({ from, to }) => `${idOf(from)}.${idOf(to)}`);
  const arrows = Array.from(byEnds, ([id, own]): Arrow => {
    const { from, to } = required(own[0], 'edge');
    const ioSets = pluck(own, 'ioSet');
    const names = ioSets
      .flatMap(({ jobId }) => jobs.get(jobId) ?? [])
      .map((job) => (db.visibility.hides(job.namespace) ? t('graph.hidden') : job.name));
    const look = ioSets.every((one) => one.isStatic)
      ? 'declared'
      : ioSets.every((one) => one.failedRuns === one.runs)
        ? 'attempted'
        : 'observed';
    const href = id === `${from}.${to}` ? viewQuery(view, { panel: id }) : null;
    return { id, from: idOf(from), to: idOf(to), look, label: sortedSet(names).join(', '), href };
  });
  const ofColumns = path.map(
    (edge, index): Arrow => ({
      ...edge,
      id: `lit${index}`,
      from: idOf(edge.from),
      to: idOf(edge.to),
      look: 'lit',
      label: '',
      href: null,
    }),
  );
  const groups = [...revealed.groups].map(([id, { of, direction, members }]) => ({
    box: plainBox(id, t('count.datasets', { count: members.length }), t('graph.group'), {
      look: 'group',
      href: viewQuery(view, { panel: id }),
    }),
    arrow: {
      id,
      ...(direction === 'upstream' ? { from: id, to: idOf(of) } : { from: idOf(of), to: id }),
      look: 'observed' as const,
      label: '',
      href: null,
    },
  }));
  const allBoxes = [...boxes.values(), ...pluck(groups, 'box')];
  return {
    ...layOut({ boxes: allBoxes, arrows: [...arrows, ...ofColumns, ...pluck(groups, 'arrow')] }),
    groups: revealed.groups,
  };
}
