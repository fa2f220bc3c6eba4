import { z } from 'zod';
import type { CommitCheckRow } from '@/db/queries/commit-checks';
import { selectCommitChecks } from '@/db/queries/commit-checks';
import type { Reader } from '@/db/store';
import { byId, pluck } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Translator } from '@/lib/language/translate';
import type { Name } from '@/lib/openlineage/naming';
import type { Run, RunFacts } from './run-facts';
import { provenanceOf, SIGNATURES } from './run-facts';
import { current } from './stamp';

/** What a repository can say of a commit. */
const VERDICTS = ['good', 'unsigned', 'bad', 'untrusted', 'expired', 'revoked', 'not-found'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Examination {
  verdict: Verdict;
  fingerprint: string | null;
  /** Of the file that the event named. Null if the commit has no such file. */
  sha256: string | null;
}

/** Oldest first. Each stood from its `at` until the next. */
export type Outcomes = (Examination & { at: number })[];
export type CommitCheck = CommitCheckRow;

export const checkedProvenanceSchema = z.object({
  commit: z.string().nullable(),
  signature: z.enum(SIGNATURES).describe('The repository’s answer, or the claim while there is none'),
  claimed: z.enum(SIGNATURES),
  verdict: z
    .enum([...VERDICTS, 'unavailable'])
    .nullable()
    .describe('Null until a registered repository was asked'),
  fingerprint: z.string().nullable(),
  file: z
    .enum(['matches', 'differs', 'missing'])
    .nullable()
    .describe('The descriptor, compared with the file at that commit'),
});
export type CheckedProvenance = z.infer<typeof checkedProvenanceSchema>;

/** A check that is yet to be made, for whatever the run says of its commit. */
export function commitReportOf(job: Name | undefined, facts: RunFacts): CommitCheck | null {
  const { commit } = provenanceOf(facts);
  if (!job || job.environment || commit === null) return null;
  const report = {
    commit,
    namespace: job.namespace,
    repository: current(facts.location)?.repository ?? null,
    path: current(facts.provenance)?.path ?? null,
  };
  return { id: digest(report), outcomes: [], unavailable: null, ...report };
}

export async function checksOf(
  db: Reader,
  runs: Pick<Run, 'commitCheckId'>[],
): Promise<Map<string | null, CommitCheck>> {
  return byId(await selectCommitChecks(db, new Set(pluck(runs, 'commitCheckId'))));
}

/** The run's claim beside one answer of the repository. */
export function provenanceUnder(facts: RunFacts, outcome: Examination | undefined): CheckedProvenance {
  const { commit, signature: claimed } = provenanceOf(facts);
  if (!outcome) return { commit, signature: claimed, claimed, verdict: null, fingerprint: null, file: null };
  const { verdict, fingerprint, sha256 } = outcome;
  if (verdict === 'not-found') return { commit, signature: 'unknown', claimed, verdict, fingerprint, file: null };
  const claim = current(facts.provenance);
  const stated = claim?.path && claim.sha256?.toLowerCase().replace(/^sha256:/, '');
  const file = !stated ? null : sha256 === null ? 'missing' : sha256 === stated ? 'matches' : 'differs';
  return { commit, signature: verdict === 'good' ? 'signed' : 'unsigned', claimed, verdict, fingerprint, file };
}

export function checkedProvenance(facts: RunFacts, check: CommitCheck | undefined): CheckedProvenance {
  const provenance = provenanceUnder(facts, check?.outcomes.at(-1));
  return { ...provenance, verdict: provenance.verdict ?? (check?.unavailable ? 'unavailable' : null) };
}

/** Says whether a signature was verified or only claimed. */
export function signatureInWords({ verdict, claimed }: CheckedProvenance, t: Translator): string {
  if (verdict === 'unavailable') return `${t(`signature.${claimed}`)}; ${t('verdict.unavailable')}`;
  return t(verdict ? `verdict.${verdict}` : `signature.${claimed}`);
}
