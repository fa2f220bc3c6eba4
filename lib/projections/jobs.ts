import { markDirty, WHOLE } from '@/db/queries/dirty';
import {
  replaceInboxGroups,
  replaceJobSummaries,
  replaceUnknownTags,
  selectJobSummaries,
  selectOfAllJobs,
} from '@/db/queries/inbox';
import { selectTouches } from '@/db/queries/io-sets';
import { byId, groupBy, sameJson, sortedSet } from '@/lib/base/collections';
import { loadVocabulary } from '@/lib/lineage/naming/rules';
import { loadTags } from '@/lib/lineage/tags';
import { loadAssignmentIndex } from '@/lib/register/assignment/assignment-index';
import { NO_EXPOSURE, weighJobs } from '@/lib/register/assignment/exposure';
import { GROUPINGS, groupInbox, type InboxJob, searchTextOf } from '@/lib/register/assignment/inbox';
import { jobHistory, summariseJobs } from '@/lib/register/assignment/job-summaries';
import { isRuledOut } from '@/lib/register/assignment/jobs';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { unknownAmong } from '@/lib/register/evidence/unknown-tags';
import type { Step } from './step';

export const projectJobs: Step = async (tx, ids, now) => {
  const held = byId(await selectJobSummaries(tx, ids));
  const assignmentIndex = await loadAssignmentIndex(tx, { jobIds: ids });
  const summaries = await summariseJobs(tx, assignmentIndex);
  const ioSets = groupBy([...assignmentIndex.ioSets.values()].flat(), ({ jobId }) => jobId);
  const uncovered = summaries.filter((job) => job.placedBy === null || isRuledOut(job));
  const exposures = await weighJobs(
    tx,
    uncovered.flatMap(({ id }) => ioSets.get(id) ?? []),
  );
  const rows = byId(
    summaries.map((summary) => {
      const { id, namespace, name, integration, root, parent, placedBy } = summary;
      const exposure = placedBy === null ? (exposures.get(id) ?? NO_EXPOSURE) : null;
      const excluded = isRuledOut(summary) ? exposures.get(id) : undefined;
      const inbox: InboxJob = { id, namespace, name, integration, parent: root ?? parent, exposure, excluded };
      return { id, summary, inbox, ioSetIds: sortedSet(ioSets.get(id)?.map((one) => one.id) ?? []) };
    }),
  );
  await replaceJobSummaries(tx, ids, rows.values());
  await jobHistory.record(tx, ids, byId(summaries), now);

  const catalogue = await loadCatalogue(tx);
  const vocabulary = await loadVocabulary(tx);
  const tags = await loadTags(
    tx,
    ids.map((id) => ({ id, rootId: id })),
  );
  await replaceUnknownTags(
    tx,
    ids,
    summaries.flatMap((job) => unknownAmong(tags.get(job.id) ?? [], { ...job, isJob: true }, vocabulary, catalogue)),
  );

  const earlier = [...held.values()].map(({ summary }) => summary);
  await markDirty(
    tx,
    'activity',
    [...earlier, ...summaries].flatMap(({ work }) => work.flatMap((one) => one.activityId ?? [])),
  );
  await markDirty(tx, 'job-rules', ids);
  if (ids.some((id) => !sameJson(held.get(id)?.inbox, rows.get(id)?.inbox))) await markDirty(tx, 'inbox', WHOLE);
  // An event names the datasets that its job has now, but not those that it has given up.
  const ioSetIds = [...held.values()].flatMap((row) =>
    row.ioSetIds.filter((id) => !rows.get(row.id)?.ioSetIds.includes(id)),
  );
  if (ioSetIds.length > 0)
    await markDirty(
      tx,
      'dataset',
      (await selectTouches(tx, { ioSetIds })).map(({ rootId }) => rootId),
    );
};

/** Which jobs make a group depends on all the others, so the groups are made anew when a job's place in them changes. */
export const projectInbox: Step = async (tx) => {
  const jobs = (await selectOfAllJobs(tx, 'inbox')).map(({ body }) => body);
  const rows = GROUPINGS.flatMap((grouping) =>
    groupInbox(jobs, grouping).map((group, place) => ({
      grouping,
      place,
      jobs: group.jobs.length,
      text: searchTextOf(group),
      group,
    })),
  );
  await replaceInboxGroups(tx, [...GROUPINGS], rows);
};
