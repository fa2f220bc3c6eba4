import type { Bilingual } from '../languages';

export const rules = {
  'rule.run-failed.headline': ['A run of {job} failed', 'Ein Lauf von {job} ist fehlgeschlagen'],
  'rule.assertion-failed.headline': [
    'A data quality check on {subject} failed',
    'Eine Qualitätsprüfung von {subject} ist fehlgeschlagen',
  ],
  'rule.commit-unsigned.headline': [
    '{job} ran from the unsigned commit {commit}',
    '{job} lief mit dem nicht signierten Commit {commit}',
  ],
} satisfies Record<string, Bilingual>;
