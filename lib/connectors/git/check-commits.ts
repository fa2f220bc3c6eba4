import { putCommitChecks, selectCommitChecks } from '@/db/queries/commit-checks';
import type { Reader, Store, Transaction } from '@/db/store';
import { required, sameJson } from '@/lib/base/collections';
import { readSecret } from '@/lib/base/secrets';
import { backoffMs, claimTasks, type Ending, runTask, type Task } from '@/lib/base/tasks';
import { recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { reconsiderCommit } from '@/lib/findings/states/raise';
import type { CommitCheck, Examination } from '@/lib/lineage/commit-check';
import { examine, prepareKeyring } from './examine';
import { isHash, mirrorOf } from './mirror';
import { withHome } from './program';
import { answersFor, listRepositories } from './repositories';
import { listTrustedKeys } from './trusted-keys';

const BATCH = 50;

/** No outcome and no cause: no registered repository has the commit, and none has to. */
type Attempt = { outcome?: Examination; unavailable?: string };

const getCheck = async (db: Reader, id: string): Promise<CommitCheck> =>
  required((await selectCommitChecks(db, [id]))[0], 'check');

async function record(tx: Transaction, id: string, { outcome, unavailable }: Attempt): Promise<void> {
  const before = await getCheck(tx, id);
  const { at, ...standing } = before.outcomes.at(-1) ?? { at: 0 };
  const changed = outcome && !sameJson(outcome, standing);
  const outcomes = changed ? [...before.outcomes, { ...outcome, at: Date.now() }] : before.outcomes;
  const after = { ...before, unavailable: unavailable ?? null, outcomes };
  await putCommitChecks(tx, [after]);
  if (!changed) return;
  await reconsiderCommit(tx, before, after);
  const detail = { id, commit: after.commit, path: after.path, ...outcome };
  await recordAct(tx, SYSTEM, { action: 'commit.check', detail });
}

function ending(task: Task, attempt: Attempt): Ending {
  // A commit that is missing may yet be pushed.
  const again = attempt.unavailable || attempt.outcome?.verdict === 'not-found';
  return { record: (tx) => record(tx, task.id, attempt), retryInMs: again ? backoffMs(task) : undefined };
}

/** Checks the commits that are due against mirrors kept under `mirrors`. False if none was due. */
export async function checkCommits(store: Store, mirrors: string): Promise<boolean> {
  const repositories = await listRepositories(store);
  const due = repositories.length > 0 ? await claimTasks(store, 'commit-check', BATCH) : [];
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
    for (const task of due) {
      const check = async (): Promise<Ending> => ending(task, await attempt(await getCheck(store, task.id)));
      await runTask(store, task, check, ({ message }) => ending(task, { unavailable: message }));
    }
  });
  return true;
}
