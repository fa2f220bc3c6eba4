import { selectUsers } from '@/db/queries/auth';
import { selectJobs } from '@/db/queries/jobs';
import type { Reader } from '@/db/store';
import { byId, indexBy, isPresent, sortBy, sortedSet } from '@/lib/base/collections';
import { found } from '@/lib/base/refusal';
import { remembered } from '@/lib/base/remembered';
import { isoDate } from '@/lib/base/time';
import { sortByName } from '@/lib/lineage/datasets';
import { type Context, loadContext } from './context';
import { activityDocuments, versionDocuments } from './documents';
import { assembleDossier, type Dossier } from './dossier';
import { type Estate, loadEstate, loadUses } from './estate';
import { proposalsFor } from './proposals';

export interface Register {
  dossiers: Dossier[];
  context: Context;
  estate: Estate;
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

const wholeRegister = remembered((db) => assembleRegister(db, {}));

async function assembleRegister(db: Reader, { ids, asOf }: Part): Promise<Register> {
  const context = await loadContext(db, asOf);
  const estate = await loadEstate(db, asOf);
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
  const names = new Map((await selectUsers(db)).map((user) => [user.id, user.name]));
  const date = isoDate(asOf ?? Date.now());

  const dossiers = activityIds.map((id) => {
    const [footprints, used] = [estate.footprints.get(id) ?? [], uses.get(id) ?? []];
    const evidence = {
      footprints,
      uses: used,
      jobs: sortByName(
        jobIdsOf(id)
          .map((jobId) => jobs.get(jobId))
          .filter(isPresent),
      ),
      proposals: proposalsFor(footprints, used, estate, context.catalogue),
    };
    return assembleDossier({ id, stored: stored.get(id), approved: approved.get(id), evidence, names, date }, context);
  });
  return { dossiers: dossiers.sort((a, b) => byName.compare(a.activity.name, b.activity.name)), context, estate };
}

export async function loadDossier(
  db: Reader,
  id: string,
  asOf?: number,
): Promise<Dossier & Omit<Register, 'dossiers'>> {
  const { dossiers, ...rest } = await loadRegister(db, { ids: [id], asOf });
  return { ...found(dossiers[0], 'notFound.activity'), ...rest };
}
