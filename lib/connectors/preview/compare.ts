import { indexBy } from '@/lib/base/collections';
import { unapproved } from '@/lib/findings/rules/record-drift';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import type { Register } from '@/lib/register/activities/load-register';
import type { Proposal } from '@/lib/register/evidence/claims';
import { proposalKey } from '@/lib/register/evidence/differences';
import { proposalInWords } from '@/lib/register/record/form';
import type { Wording } from '@/lib/register/record/wording';
import type { Preview } from './answer';

/** What the evidence of each activity would gain and lose. Drift that is there already is not this change's doing. */
export function compareActivities(before: Register, after: Register, wording: Wording): Preview['activities'] {
  const earlier = indexBy(before.activityViews, ({ activity }) => activity.id);
  const keysOf = (proposals: Proposal[]): Set<string> => new Set(proposals.map(proposalKey));
  const drift = (activityView: ActivityView | undefined): Set<string> =>
    keysOf(activityView ? unapproved(activityView, after.context.catalogue) : []);
  const describe = (one: Proposal): Preview['activities'][number]['removed'][number] => ({
    section: one.section,
    entry: one.entry,
    text: proposalInWords(one, wording),
  });

  return after.activityViews.flatMap((activityView) => {
    const { id, name, approved, status } = activityView.activity;
    const was = earlier.get(id);
    const held = keysOf(was?.evidence.proposals ?? []);
    const shown = keysOf(activityView.evidence.proposals);
    const drifting = status === 'retired' ? new Set() : drift(activityView);
    const added = activityView.evidence.proposals
      .filter((one) => !held.has(proposalKey(one)))
      .map((one) => ({ ...describe(one), drifts: drifting.has(proposalKey(one)) }));
    // A category that gains a group of people has not gone.
    const widened = ({ section, entry }: Proposal): boolean =>
      section === 'data' && added.some((one) => one.entry.category === entry.category && one.section === 'data');
    const removed = (was?.evidence.proposals ?? [])
      .filter((one) => !shown.has(proposalKey(one)) && !widened(one))
      .map(describe);
    if (added.length + removed.length === 0) return [];
    const drifts = added.some((one) => one.drifts);
    return { id, name, isNew: !was, approvedVersion: approved?.version ?? null, drifts, added, removed };
  });
}
