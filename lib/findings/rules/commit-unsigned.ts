import { provenanceOf } from '@/lib/lineage/run-facts';
import type { Rule } from '../rule';

/** An unknown commit or signature is not an unsigned one. */
export const commitUnsigned: Rule<'commit-unsigned'> = {
  id: 'commit-unsigned',
  kind: 'control',
  severity: 'high',
  inspect({ job, facts, firstSeen }) {
    const { commit, signature } = provenanceOf(facts);
    return commit !== null && signature === 'unsigned' ? [{ subject: { job, commit }, at: firstSeen }] : [];
  },
  headline: ({ job, commit = '' }) => ({
    key: 'rule.commit-unsigned.headline',
    values: { job: job.name, commit: commit.slice(0, 8) },
  }),
};
