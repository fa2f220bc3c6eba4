import type { CheckedProvenance } from '@/lib/lineage/commit-check';
import type { Rule } from '../rule';

/** A signature by a key that we do not trust is still a signature, so it contradicts neither claim. */
function disagrees({ verdict, claimed, file }: CheckedProvenance): boolean {
  if (verdict === 'not-found' || file === 'differs' || file === 'missing') return true;
  return claimed === 'signed'
    ? verdict === 'unsigned' || verdict === 'bad'
    : claimed === 'unsigned' && verdict === 'good';
}

export const provenanceContradicted: Rule<'provenance-contradicted'> = {
  id: 'provenance-contradicted',
  kind: 'control',
  severity: 'high',
  onRun({ job, readings, firstSeen }) {
    const commit = readings.find(disagrees)?.commit;
    return commit ? [{ subject: { job, commit }, at: firstSeen }] : [];
  },
  recoveredBy: ({ state, readings }) =>
    state === 'COMPLETE' && readings.slice(-1).every((one) => one.verdict && !disagrees(one)),
  incident: ({ commit }) => commit,
};
