import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { randomId } from '@/lib/base/digest';
import { found, InvalidInput } from '@/lib/base/http-error';
import { fitsPattern } from '@/lib/base/pattern';
import { writeSecret } from '@/lib/base/secrets';
import { secretAfter, storedSecretSchema } from '@/lib/base/stored-secret';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { message, type Translator } from '@/lib/language/translate';
import type { CommitCheck } from '@/lib/lineage/commit-check';
import { secretSchema } from '../connector';
import { isLocal } from './access';
import { checkAgain } from './check-queue';
import { faultIn } from './mirror';

const repositoryValuesSchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  url: z
    .string()
    .trim()
    .max(2000)
    .regex(/^(\/|(https?|ssh|file):\/\/[^-]|\w[\w.-]*@\w[\w.-]*:)[^\p{Cc}]*$/u, 'invalid.repository')
    .refine((url) => !/^https?:\/\/[^/]*@/.test(url) && !/:\/\/[^/@:]*:[^/]*@/.test(url), 'invalid.credentials'),
  covers: z
    .array(z.string().trim().min(1).max(1000))
    .default([])
    .describe('Other URLs that events use for it, or job namespaces. `*` stands for anything.'),
  username: z.string().trim().max(200).nullish(),
});
export const repositoryInputSchema = repositoryValuesSchema.extend({
  secret: secretSchema.describe('A token or password, or an SSH private key. Left out, the stored one stays.'),
  storedSecret: storedSecretSchema,
});
export const repositorySchema = repositoryValuesSchema.extend({ id: z.string() });
export type Repository = z.infer<typeof repositorySchema>;

const repositoryDocuments = collection('repository', repositoryValuesSchema);

export async function listRepositories(db: Reader): Promise<Repository[]> {
  return (await repositoryDocuments.all(db)).map(({ id, body }) => ({ ...body, id }));
}

/** `https://host/a/b.git` and `git@host:a/b` are one repository. */
const addressOf = (url: string): string =>
  url
    .toLowerCase()
    .replace(/^[a-z+]+:\/\//, '')
    .replace(/^[^/@]*@/, '')
    .replace(/^([^/:]+):(\d+\/)?/, '$1/')
    .replace(/(\.git)?\/?$/, '');

/** Whether a commit that was reported like this has to be in the repository. The event's URL is compared, never opened. */
export function answersFor(
  { url, covers }: Repository,
  { repository, namespace }: Pick<CommitCheck, 'repository' | 'namespace'>,
): boolean {
  const reported = repository && `${addressOf(repository)}/`;
  return (
    covers.some((pattern) => fitsPattern(pattern, namespace)) ||
    [url, ...covers].some((one) => reported && fitsPattern(`${addressOf(one)}/*`, reported))
  );
}

function hostOf(url: string): string {
  const [, scheme = 'ssh', host] =
    /^(?:(\w+):\/\/)?(?:[^/@]*@)?([^/:]*(?::\d+(?=\/|$))?)/.exec(url.toLowerCase()) ?? [];
  return isLocal(url) ? 'file://' : `${scheme}://${host}`;
}

/** What a server says of a path that it does not have. Any other fault may pass, and is retried. */
const ABSENT = /not found|not be found|not exist|not appear to be a git repository|not valid: /i;

/** With no id it adds a repository. */
export async function saveRepository(
  store: Store,
  actor: Actor,
  given: string | null,
  { secret: typed, storedSecret, ...values }: z.infer<typeof repositoryInputSchema>,
  t: Translator,
): Promise<Repository & { notice: string | null }> {
  const id = given ?? randomId();
  const held = given ? found(await repositoryDocuments.get(store, id), 'notFound.repository') : undefined;
  const hosts = { from: held && hostOf(held.body.url), to: hostOf(values.url) };
  const secret = await secretAfter(store, id, { secret: typed, storedSecret, ...hosts });
  const cause = await faultIn({ ...values, id }, secret);
  if (cause && ABSENT.test(cause))
    throw new InvalidInput([{ field: 'url', reason: message('refusal.no-repository', { cause }) }]);
  await store.transaction(async (tx) => {
    await writeSecret(tx, id, secret);
    await recordAct(tx, actor, { action: 'repository.save', changes: [repositoryDocuments.change(id, values)] });
    await checkAgain(tx, (outcome) => !outcome || outcome.verdict === 'not-found');
  });
  return { ...values, id, notice: cause && t('git.unreadable', { cause }) };
}

export function removeRepository(store: Store, actor: Actor, id: string): Promise<Repository> {
  return store.transaction(async (tx) => {
    const { body } = found(await repositoryDocuments.get(tx, id), 'notFound.repository');
    await writeSecret(tx, id, undefined);
    await recordAct(tx, actor, { action: 'repository.remove', changes: [repositoryDocuments.change(id, null)] });
    return { ...body, id };
  });
}
