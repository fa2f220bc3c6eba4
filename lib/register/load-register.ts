import { selectUsers } from '@/db/queries/auth';
import { selectJobs } from '@/db/queries/jobs';
import type { Reader } from '@/db/store';
import { byId, indexBy, isPresent, sameJson, sortBy, sortedSet } from '@/lib/base/collections';
import { found } from '@/lib/base/refusal';
import { isoDate } from '@/lib/base/time';
import { sortByName } from '@/lib/lineage/datasets';
import { following } from '@/lib/lineage/following';
import { type Context, loadContext } from './context';
import { loadJobClaims } from './dataset-evidence';
import { activityDocuments, versionDocuments } from './documents';
import { assembleDossier, type Dossier } from './dossier';
import { type Estate, loadEstate, loadUses } from './estate';
import { proposalsFor, reportedOwner } from './proposals';

export interface Register {
  dossiers: Dossier[];
  context: Context;
  estate: Estate;
  /** The names of users, by id. */
  names: Map<string, string>;
}

interface Part {
  ids?: string[];
  asOf?: number;
}

const byName = new Intl.Collator('de', { numeric: true });

export function versionId(activityId: string, version: number): string {
  return `${activityId}/${version}`;
}

/** The register as it stands, or stood at `asOf`: what people had stated by then, beside the runs that had started by then. */
export function loadRegister(db: Reader, part: Part = {}): Promise<Register> {
  return part.ids || part.asOf !== undefined ? assembleRegister(db, part) : wholeRegister(db);
}

const loadNames = async (db: Reader): Promise<Map<string, string>> =>
  new Map((await selectUsers(db)).map((user) => [user.id, user.name]));

const inOrder = (dossiers: Dossier[]): Dossier[] =>
  dossiers.sort(({ activity: a }, { activity: b }) => byName.compare(a.name, b.name) || (a.id < b.id ? -1 : 1));

/** Works out only the activities that the news touch. Any other statement by a person may bear on all of them. */
const wholeRegister = following<Register>('register', async (db, earlier) => {
  const ofOneActivity = ({ kind }: { kind: string }): boolean =>
    kind === activityDocuments.kind || kind === versionDocuments.kind;
  if (!earlier?.news.documents.every(ofOneActivity)) return assembleRegister(db, {});
  const [{ value, news }, estate, names] = [earlier, await loadEstate(db), await loadNames(db)];
  if (!sameJson([...names], [...value.names])) return assembleRegister(db, {});

  const revised = new Set(
    news.documents.map(({ kind, id }) => (kind === versionDocuments.kind ? id.replace(/\/\d+$/, '') : id)),
  );
  const kept = value.dossiers.filter(({ activity: { id }, evidence: { footprints, uses, jobs } }) => {
    const now = estate.footprints.get(id) ?? [];
    return (
      !revised.has(id) &&
      jobs.every((job) => sameJson(estate.placements.get(job.id), value.estate.placements.get(job.id))) &&
      now.length === footprints.length &&
      now.every((one, at) => one === footprints[at]) &&
      !uses.some(({ dataset }) => news.datasetIds.has(dataset.id))
    );
  });
  const ids = new Set([...value.dossiers.map(({ activity }) => activity.id), ...estate.footprints.keys(), ...revised]);
  for (const { activity } of kept) ids.delete(activity.id);
  const shared = { context: value.context, estate, names };
  return {
    ...shared,
    dossiers: inOrder([...kept, ...(await assembleDossiers(db, { ids: [...ids].filter(isPresent) }, shared))]),
  };
});

async function assembleRegister(db: Reader, part: Part): Promise<Register> {
  const shared = {
    context: await loadContext(db, part.asOf),
    estate: await loadEstate(db, part.asOf),
    names: await loadNames(db),
  };
  return { ...shared, dossiers: inOrder(await assembleDossiers(db, part, shared)) };
}

async function assembleDossiers(
  db: Reader,
  { ids, asOf }: Part,
  { context, estate, names }: Omit<Register, 'dossiers'>,
): Promise<Dossier[]> {
  const stored = byId(await activityDocuments.all(db, { ids, asOf }));
  const evidenced = [...estate.footprints.keys()].filter(isPresent).filter((id) => !ids || ids.includes(id));
  const activityIds = sortedSet([...stored.keys(), ...evidenced]).filter((id) => !stored.get(id)?.body.mergedInto);

  const recent = [...stored.values()].flatMap(({ id, body }) => [
    versionId(id, body.version - 1),
    versionId(id, body.version),
  ]);
  const versions = sortBy(await versionDocuments.all(db, { ids: recent, asOf }), ({ body }) => body.version);
  const approved = indexBy(versions, ({ body }) => body.activityId);
  const uses = await loadUses(db, estate, activityIds, asOf);
  const jobIdsOf = (id: string): string[] =>
    sortedSet((estate.footprints.get(id) ?? []).map((one) => one.jobId).filter(isPresent));
  const jobs = byId(
    (await selectJobs(db, activityIds.flatMap(jobIdsOf))).map(({ id, namespace, name }) => ({ id, namespace, name })),
  );
  const claims = await loadJobClaims(db, [...jobs.keys()], asOf);
  const date = isoDate(asOf ?? Date.now());

  return activityIds.map((id) => {
    const [footprints, used] = [estate.footprints.get(id) ?? [], uses.get(id) ?? []];
    // A job's tags are today's, so they count only where it belongs today. Whoever owns a dashboard does not own its models.
    const jobClaims = jobIdsOf(id).flatMap((jobId) => {
      const placement = estate.placements.get(jobId);
      const own = (claims.get(jobId) ?? []).filter(({ topic }) => topic !== 'owner' || placement?.via !== 'models');
      return placement?.activityId === id ? [own] : [];
    });
    const evidence = {
      owner: reportedOwner(used, jobClaims),
      footprints,
      uses: used,
      jobs: sortByName(
        jobIdsOf(id)
          .map((jobId) => jobs.get(jobId))
          .filter(isPresent),
      ),
      proposals: proposalsFor(footprints, used, jobClaims, estate, context.catalogue),
    };
    return assembleDossier({ id, stored: stored.get(id), approved: approved.get(id), evidence, names, date }, context);
  });
}

export async function loadDossier(
  db: Reader,
  id: string,
  asOf?: number,
): Promise<Dossier & Omit<Register, 'dossiers'>> {
  const { dossiers, ...rest } = await loadRegister(db, { ids: [id], asOf });
  return { ...found(dossiers[0], 'notFound.activity'), ...rest };
}
