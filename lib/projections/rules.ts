import { type ActivityRow, selectActivitiesUsing, selectActivityRows } from '@/db/queries/activities';
import { type DirtyKind, markDirty, setTimers, WHOLE } from '@/db/queries/dirty';
import { selectFindingStates } from '@/db/queries/finding-states';
import { selectJobSummaries } from '@/db/queries/inbox';
import { selectLiveIoSets } from '@/db/queries/io-sets';
import { selectUnfinishedRuns } from '@/db/queries/runs';
import type { Reader, Transaction } from '@/db/store';
import { byId, groupBy, pluck, sortBy } from '@/lib/base/collections';
import { isoDate } from '@/lib/base/time';
import { compatibilityDocuments, compatibilityId } from '@/lib/findings/decisions/compatibility';
import { loadRuleSettings } from '@/lib/findings/decisions/tuning';
import type { Condition, Rule, RuleContext } from '@/lib/findings/rule';
import { RULES } from '@/lib/findings/rules';
import { latestRunsOf } from '@/lib/findings/states/assess';
import { stateIn } from '@/lib/findings/states/state';
import { type Holding, noteConditions } from '@/lib/findings/states/store';
import { translators } from '@/lib/language/translate';
import { cadencesOf } from '@/lib/lineage/cadence';
import { checkPublished } from '@/lib/lineage/graph/published';
import { loadRunPatterns } from '@/lib/lineage/run-patterns';
import { storedEvidence, withDocuments } from '@/lib/register/activities/load-register';
import type { Exposure } from '@/lib/register/assignment/exposure';
import type { PlacedJob } from '@/lib/register/assignment/jobs';
import { loadCatalogue, loadContext } from '@/lib/register/catalogues/context';
import { deletionClassDocuments, listDeletionClasses } from '@/lib/register/deletion/classes';
import { outlivingCopies } from '@/lib/register/deletion/outlived';
import { publishedNotices } from '@/lib/register/notices/published';
import { wordingFor } from '@/lib/register/record/wording';
import type { Step } from './step';

/** One job, activity or dataset, and how to put it to a rule. */
interface Question {
  id: string;
  activityId: string | null;
  ask(rule: Rule, context: RuleContext): Condition[] | undefined;
}

/** What holds now. Each of the `ids` gets a timer for the first time that a rule waits for. */
async function askRules(
  tx: Transaction,
  kind: DirtyKind,
  ids: string[],
  questions: Question[],
  now: number,
): Promise<Holding[]> {
  const catalogue = await loadCatalogue(tx);
  const settingOf = await loadRuleSettings(tx);
  const en = wordingFor(translators.en, catalogue);
  const de = wordingFor(translators.de, catalogue);
  const inWords: RuleContext['inWords'] = (describe) => ({ en: describe(en), de: describe(de) });
  const due = new Map<string, number | null>(ids.map((id) => [id, null]));
  const holding = questions.flatMap(({ id, activityId, ask }) => {
    const hasPassed = (time: number): boolean => {
      if (now <= time) due.set(id, Math.min(due.get(id) ?? Number.POSITIVE_INFINITY, Math.floor(time) + 1));
      return now > time;
    };
    return RULES.flatMap((rule) =>
      (ask(rule, { catalogue, setting: settingOf(rule, activityId), hasPassed, inWords }) ?? []).map((one) => ({
        ...one,
        rule: rule.id,
      })),
    );
  });
  await setTimers(tx, kind, due);
  return holding;
}

async function activeAmong(db: Reader, ids: string[]): Promise<Map<string, ActivityRow>> {
  return byId((await selectActivityRows(db, ids)).filter(({ status }) => status !== 'retired'));
}

/** By dataset: the activities that write it and are not retired, in the register's order. */
async function writerFinder(db: Reader, datasetIds: string[]): Promise<(datasetId: string) => ActivityRow[]> {
  const writes = (await selectActivitiesUsing(db, datasetIds)).filter(({ side }) => side === 'output');
  const active = await activeAmong(db, pluck(writes, 'activityId'));
  const byDataset = groupBy(writes, ({ datasetId }) => datasetId);
  return (id) =>
    sortBy(
      (byDataset.get(id) ?? []).flatMap(({ activityId }) => active.get(activityId) ?? []),
      (row) => row.sortKey + row.id,
    );
}

async function askAboutExcluded(db: Reader, jobs: { job: PlacedJob; excluded?: Exposure }[]): Promise<Question[]> {
  const retiredIds = jobs.flatMap(({ job }) => job.activityId ?? []);
  const retired = byId(await selectActivityRows(db, retiredIds));
  const evidence = await storedEvidence(db, retiredIds);
  const reportedSince = new Set([...evidence.values()].flatMap((one) => one.sinceRetirement ?? []));
  return jobs.map(({ job, excluded = null }): Question => {
    const { id, activityId } = job;
    const outlived = (reportedSince.has(id) && retired.get(activityId ?? '')?.name) || null;
    const facts = { job, exposure: excluded, outlived };
    return { id, activityId, ask: (rule, context) => rule.onExcludedJob?.({ ...context, ...facts }) };
  });
}

export const applyJobRules: Step = async (tx, ids, now) => {
  const jobs = (await selectJobSummaries(tx, ids)).map((row) => ({
    job: row.summary,
    exposure: row.inbox.exposure,
    excluded: row.inbox.excluded,
  }));
  const active = await activeAmong(
    tx,
    jobs.flatMap(({ job }) => job.activityId ?? []),
  );
  const unfinished = groupBy(
    sortBy(
      await selectUnfinishedRuns(tx, ids),
      (run) => run.lastSeen,
      (run) => run.id,
    ),
    (run) => run.jobId,
  );
  const cadences = await cadencesOf(tx, ids);
  const latest = await latestRunsOf(tx, ids);
  const patterns = await loadRunPatterns(tx, await selectLiveIoSets(tx, { jobIds: ids }));
  const isCovered = ({ job }: { job: PlacedJob }): boolean =>
    job.activityId === null ? !job.outOfScope : active.has(job.activityId);
  const aboutExcluded = await askAboutExcluded(
    tx,
    jobs.filter((one) => !isCovered(one)),
  );
  const questions = jobs.filter(isCovered).map(({ job, exposure }): Question => {
    const { id, activityId } = job;
    const facts = {
      job,
      exposure,
      unfinished: unfinished.get(id) ?? [],
      cadence: cadences.get(id),
      latestRun: latest.get(id),
      patterns: patterns.get(id) ?? [],
    };
    return { id, activityId, ask: (rule, context) => rule.onJob?.({ ...context, ...facts }) };
  });
  const earlier = (await selectFindingStates(tx, 'ownerId', ids)).map(stateIn);
  await noteConditions(tx, earlier, await askRules(tx, 'job-rules', ids, [...questions, ...aboutExcluded], now), now);
  const classes = await deletionClassDocuments.all(tx);
  if (classes.some(({ body }) => ids.includes(body.jobId ?? ''))) await markDirty(tx, 'dataset-rules', WHOLE);
};

export const applyActivityRules: Step = async (tx, ids, now) => {
  const register = await withDocuments(tx, await storedEvidence(tx, ids), await loadContext(tx), { ids }, isoDate(now));
  const { activityViews } = register;
  const notices = await publishedNotices(tx);
  const writers = await writerFinder(
    tx,
    activityViews.flatMap(({ evidence }) => evidence.uses.map(({ dataset }) => dataset.id)),
  );
  const compatible = byId(await compatibilityDocuments.all(tx));
  const questions = activityViews.map((activityView): Question => {
    const { id, status } = activityView.activity;
    const hook = status === 'retired' ? 'onRetiredActivity' : 'onActivity';
    const facts = {
      activityView,
      registerContext: register.context,
      notices,
      writersOf: (datasetId: string) => writers(datasetId).filter((writer) => writer.id !== id),
      isCompatibleWith: (otherId: string) => compatible.has(compatibilityId(id, otherId)),
    };
    return { id, activityId: id, ask: (rule, context) => rule[hook]?.({ ...context, ...facts }) };
  });
  const earlier = (await selectFindingStates(tx, 'ownerId', ids)).map(stateIn);
  await noteConditions(tx, earlier, await askRules(tx, 'activity-rules', ids, questions, now), now);
};

/** An edge anywhere upstream can bear on a published dataset or a copy's period. There are few, so all are asked. */
export const applyDatasetRules: Step = async (tx, ids, now) => {
  const published = await checkPublished(tx);
  const outliving = await outlivingCopies(tx);
  const writers = await writerFinder(tx, [...pluck(published, 'rootId'), ...pluck(outliving, 'id')]);
  const about = (
    datasetId: string,
    ask: (rule: Rule, context: RuleContext & Pick<Question, 'activityId'>) => Condition[] | undefined,
  ): Question => {
    const activityId = writers(datasetId)[0]?.id ?? null;
    return { id: '', activityId, ask: (rule, context) => ask(rule, { ...context, activityId }) };
  };
  const questions = [
    ...published.map(({ rootId, dataset, undeclared }) =>
      about(rootId, (rule, context) => rule.onDataset?.({ ...context, dataset, undeclared })),
    ),
    ...outliving.map((one) => about(one.id, (rule, context) => rule.onOutlivingCopy?.({ ...context, ...one }))),
    ...(await listDeletionClasses(tx)).map((deletionClass) =>
      about('', (rule, context) => rule.onDeletionClass?.({ ...context, deletionClass })),
    ),
  ];
  const ruleIds = RULES.flatMap((rule) =>
    rule.onDataset || rule.onOutlivingCopy || rule.onDeletionClass ? rule.id : [],
  );
  const earlier = (await selectFindingStates(tx, 'rule', ruleIds)).map(stateIn);
  await noteConditions(tx, earlier, await askRules(tx, 'dataset-rules', ids, questions, now), now);
};
