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
  onRun({ job, provenance, firstSeen }) {
    const { commit } = provenance;
    return commit && disagrees(provenance) ? [{ subject: { job, commit }, at: firstSeen }] : [];
  },
  recoveredBy: ({ state, provenance }) => state === 'COMPLETE' && provenance.verdict !== null && !disagrees(provenance),
  incident: ({ commit }) => commit,
  texts: {
    name: ['Contradicted provenance', 'Widerlegte Code-Herkunft'],
    headline: [
      'The repository contradicts what {job} reported about commit {commit}',
      'Das Repository widerspricht der Meldung von {job} zum Commit {commit}',
    ],
    why: [
      'The commit is missing, its signature is not as claimed, or the file differs. The code that ran may not be the code that was reviewed.',
      'Der Commit fehlt, seine Signatur ist nicht wie gemeldet, oder die Datei weicht ab. Gelaufen ist womöglich anderer Code als der geprüfte.',
    ],
    touches: ['Accountability, Art. 5(2)', 'Rechenschaftspflicht, Art. 5 Abs. 2'],
    closes: [
      'Establish what ran, correct the emitter or the deployment, then resolve it.',
      'Feststellen, was lief, die Meldung oder die Auslieferung korrigieren und dann erledigen.',
    ],
  },
};
