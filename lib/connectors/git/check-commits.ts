import { putCommitChecks, selectCommitChecks, selectDueCommitChecks } from '@/db/queries/commit-checks';
import type { Store } from '@/db/store';
import { required, sameJson } from '@/lib/base/collections';
import { readSecret } from '@/lib/base/secrets';
import { backoffMs } from '@/lib/base/time';
import { recordAct, SYSTEM } from '@/lib/evidence/acts';
import { reconsiderCommit } from '@/lib/findings/raise-findings';
import type { CommitCheck, Examination } from '@/lib/lineage/commit-check';
import { examine, prepareKeyring } from './examine';
import { isHash, mirrorOf } from './mirror';
import { withHome } from './program';
import { answersFor, listRepositories } from './repositories';
import { listTrustedKeys } from './trusted-keys';

const [BATCH, LEASE_MS] = [50, 60_000];

/** No outcome and no cause: no registered repository has the commit, and none has to. */
type Attempt = { outcome?: Examination; unavailable?: string };

function record(store: Store, asked: CommitCheck, { outcome, unavailable }: Attempt): Promise<void> {
  return store.transaction(async (tx) => {
    const before = required((await selectCommitChecks(tx, [asked.id]))[0], 'check') as CommitCheck;
    if (before.dueAt !== asked.dueAt) return;
    const [now, attempts] = [Date.now(), before.attempts + 1];
    const { at, ...standing } = before.outcomes.at(-1) ?? { at: 0 };
    const changed = outcome && !sameJson(outcome, standing);
    // A commit that is missing may yet be pushed.
    const again = unavailable || outcome?.verdict === 'not-found';
    const after = {
      ...before,
      attempts,
      unavailable: unavailable ?? null,
      dueAt: again ? now + backoffMs(attempts) : null,
      outcomes: changed ? [...before.outcomes, { ...outcome, at: now }] : before.outcomes,
    };
    await putCommitChecks(tx, [after]);
    if (!changed) return;
    await reconsiderCommit(tx, before, after);
    await recordAct(tx, SYSTEM, {
      action: 'commit.check',
      detail: { id: after.id, commit: after.commit, path: after.path, ...outcome },
    });
  });
}

/** Putting them off keeps other servers from checking them too, and frees them if this one is killed. */
async function claim(store: Store): Promise<CommitCheck[]> {
  if ((await selectDueCommitChecks(store, Date.now(), 1)).length === 0) return [];
  return store.transaction(async (tx) => {
    const claimed = (await selectDueCommitChecks(tx, Date.now(), BATCH)).map((one) => ({
      ...one,
      dueAt: Date.now() + LEASE_MS,
    }));
    await putCommitChecks(tx, claimed);
    return claimed as CommitCheck[];
  });
}

/** Checks the commits that are due against mirrors kept under `mirrors`. False if none was due. */
export async function checkCommits(store: Store, mirrors: string): Promise<boolean> {
  const repositories = await listRepositories(store);
  const due = repositories.length > 0 ? await claim(store) : [];
  if (due.length === 0) return false;
  const keys = await listTrustedKeys(store);

  await withHome(async (home) => {
    await prepareKeyring(home, keys);
    const sources = await Promise.all(
      repositories.map(async (repository) => ({
        repository,
        mirror: mirrorOf(repository, await readSecret(store, repository.id), mirrors, home),
      })),
    );
    const attempt = async (check: CommitCheck): Promise<Attempt> => {
      if (!isHash(check.commit)) return {};
      const answering = sources.filter(({ repository }) => answersFor(repository, check));
      let unavailable: string | undefined;
      for (const { mirror } of answering.length > 0 ? answering : sources) {
        try {
          const hash = await mirror.find(check.commit);
          if (hash) return { outcome: await examine(mirror, hash, check.path, home, keys) };
        } catch (error) {
          unavailable = (error as Error).message;
        }
      }
      return unavailable || answering.length === 0
        ? { unavailable }
        : { outcome: { verdict: 'not-found', fingerprint: null, sha256: null } };
    };
    for (const check of due) await record(store, check, await attempt(check));
  });
  return true;
}
