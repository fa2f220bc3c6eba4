import type { Rule } from '../rule';

/** An unknown commit or signature is not an unsigned one. */
export const commitUnsigned: Rule<'commit-unsigned'> = {
  id: 'commit-unsigned',
  kind: 'control',
  severity: 'high',
  onRun({ job, readings, firstSeen }) {
    const commit = readings.find(({ signature }) => signature === 'unsigned')?.commit;
    return commit ? [{ subject: { job, commit }, at: firstSeen }] : [];
  },
  recoveredBy: ({ state, readings }) => state === 'COMPLETE' && readings.at(-1)?.signature === 'signed',
  incident: ({ commit }) => commit,
};
