import type { Rule } from '../rule';

/** An unknown commit or signature is not an unsigned one. */
export const commitUnsigned: Rule<'commit-unsigned'> = {
  id: 'commit-unsigned',
  kind: 'control',
  severity: 'high',
  onRun({ job, provenance: { commit, signature, claimed }, firstSeen }) {
    const unsigned = (signature === 'unknown' ? claimed : signature) === 'unsigned';
    return commit && unsigned ? [{ subject: { job, commit }, at: firstSeen }] : [];
  },
  recoveredBy: ({ state, provenance }) => state === 'COMPLETE' && provenance.signature === 'signed',
  incident: ({ commit }) => commit,
  texts: {
    name: ['Unsigned commit', 'Nicht signierter Commit'],
    headline: ['{job} ran from the unsigned commit {commit}', '{job} lief mit dem nicht signierten Commit {commit}'],
    why: [
      'The code carries no valid signature by a trusted key, so nobody can show who authorised it.',
      'Der Code trägt keine gültige Signatur eines vertrauten Schlüssels. Wer ihn freigegeben hat, lässt sich nicht belegen.',
    ],
    touches: [
      'Change control, Art. 32(1)(b) and Art. 5(2)',
      'Änderungskontrolle, Art. 32 Abs. 1 lit. b und Art. 5 Abs. 2',
    ],
    closes: [
      'Review the commit, run the job from a signed one, then resolve it.',
      'Den Commit prüfen, den Job von einem signierten Commit laufen lassen und dann erledigen.',
    ],
  },
};
