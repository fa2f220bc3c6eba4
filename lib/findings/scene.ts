import { selectRecentRuns, selectRuns, selectUnfinishedRuns } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { indexBy } from '@/lib/base/collections';
import { HOUR_MS } from '@/lib/base/time';
import { translators } from '@/lib/language/translate';
import { keptPerJob } from '@/lib/lineage/following';
import { loadHabits } from '@/lib/lineage/habits';
import { checkPublished } from '@/lib/lineage/published';
import type { Run } from '@/lib/lineage/run-facts';
import { asRuns } from '@/lib/lineage/run-facts';
import { temposOf } from '@/lib/lineage/tempo';
import { loadExposures } from '@/lib/register/exposure';
import { getJobs } from '@/lib/register/jobs';
import { loadRegister } from '@/lib/register/load-register';
import { wordingFor } from '@/lib/register/wording';
import { compatibilityDocuments } from './compatibility';
import type { Scene } from './rule';
import { RULES } from './rules';
import { loadRuleSettings } from './tuning';

const OPTIONAL_RULES = RULES.filter((rule) => rule.offByDefault);

export const latestRunsOf = keptPerJob<Run>('latest runs', async (db, jobIds) => {
  const latest = await selectRecentRuns(db, jobIds, 1);
  return indexBy(
    asRuns(
      await selectRuns(
        db,
        latest.map(({ id }) => id),
      ),
    ),
    (run) => run.jobId,
  );
});

export async function loadScene(db: Reader, now: number): Promise<Scene> {
  const {
    dossiers: all,
    estate,
    context: { catalogue },
  } = await loadRegister(db);
  const dossiers = all.filter(({ activity }) => activity.status !== 'retired');
  const active = new Set(dossiers.map(({ activity }) => activity.id));
  const jobs = (await getJobs(db)).filter((job) =>
    job.activityId === null ? !job.outOfScope : active.has(job.activityId),
  );
  const unfinished = await selectUnfinishedRuns(db, now - HOUR_MS);
  const quiet = jobs.filter((job) => Date.parse(job.lastSeen) < now - HOUR_MS).map(({ id }) => id);
  const settingOf = await loadRuleSettings(db);
  const watched = jobs.filter((job) => OPTIONAL_RULES.some((rule) => settingOf(rule, job.activityId).enabled));
  const [en, de] = [wordingFor(translators.en, catalogue), wordingFor(translators.de, catalogue)];
  return {
    now,
    catalogue,
    dossiers,
    jobs,
    exposureOf: await loadExposures(db),
    unfinished,
    settingOf,
    tempoOf: await temposOf(db, [...quiet, ...unfinished.flatMap((run) => run.jobId ?? [])]),
    latestRunOf: await latestRunsOf(
      db,
      watched.map(({ id }) => id),
    ),
    compatible: new Set((await compatibilityDocuments.all(db)).map(({ id }) => id)),
    published: await checkPublished(db),
    habits: await loadHabits(db, [...estate.footprints.values()].flat()),
    inWords: (describe) => ({ en: describe(en), de: describe(de) }),
  };
}
