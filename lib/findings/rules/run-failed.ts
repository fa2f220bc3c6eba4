import type { Rule } from '../rule';

export const runFailed: Rule<'run-failed'> = {
  id: 'run-failed',
  kind: 'control',
  severity: 'medium',
  threshold: 1,
  onRun: ({ job, facts }) => (facts.failedAt === undefined ? [] : [{ subject: { job }, at: facts.failedAt }]),
  recoveredBy: ({ state }) => state === 'COMPLETE',
  texts: {
    name: ['Failed run', 'Fehlgeschlagener Lauf'],
    headline: ['A run of {job} failed', 'Ein Lauf von {job} ist fehlgeschlagen'],
    why: [
      'A run that breaks off can leave personal data incomplete, outdated or not erased. On its own it is no breach of Art. 30.',
      'Ein abgebrochener Lauf kann personenbezogene Daten unvollständig, veraltet oder ungelöscht zurücklassen. Für sich genommen ist er kein Verstoß gegen Art. 30.',
    ],
    touches: ['Integrity and availability, Art. 32(1)(b)', 'Integrität und Verfügbarkeit, Art. 32 Abs. 1 lit. b'],
    closes: [
      'Remove the cause, see a later run succeed, then resolve it.',
      'Ursache beheben, einen erfolgreichen Lauf abwarten und dann erledigen.',
    ],
  },
};
