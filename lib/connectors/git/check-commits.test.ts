import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { log } from '@/db/schema/evidence';
import { sha256 } from '@/lib/base/digest';
import { rebuild } from '@/lib/ingest/rebuild';
import { event } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { gitRepository } from '@/lib/testing/git';
import { installation, temporaryFolder, travelTo } from '@/lib/testing/installation';
import { textOf } from '@/lib/testing/pdf';
import { listening } from '@/lib/testing/receivers';
import { checkCommits } from './check-commits';

const URL = 'https://git.example.com/data/pipelines';

async function given({ register = true } = {}) {
  const world = installation();
  const repository = gitRepository(temporaryFolder());
  onTestFinished(repository.close);
  if (register)
    await world.api('POST /repositories', {
      name: 'Pipelines',
      url: repository.path,
      covers: ['git@git.example.com:data/pipelines.git'],
    });
  let run = 0;
  const check = async () => {
    while (await checkCommits(world.store, join(world.folder, 'mirrors')));
    return (await world.api('GET /runs'))[0].provenance;
  };
  return {
    ...world,
    repository,
    check,
    trust: (key, more = {}) => world.api('POST /trusted-keys', { name: 'Key', publicKey: key.publicKey(), ...more }),
    report: (commit, options = {}) =>
      world.send(event('COMPLETE', { run: ++run, at: run, commit, repository: URL, ...options })).then(check),
    raised: async () => (await world.api('GET /findings?kind=control')).map(({ rule }) => rule).sort(),
  };
}

it.each(['sshKey', 'pgpKey'])(
  'tells the verdicts apart for a real %s, with no claim from the emitter',
  async (kind) => {
    const { repository, trust, report, raised, api, check } = await given();
    const ours = repository[kind]();
    const stranger = repository[kind]();
    const { id, fingerprint } = await trust(ours);
    const good = repository.commit(ours);
    expect(await report(good.slice(0, 10))).toMatchObject({
      verdict: 'good',
      signature: 'signed',
      claimed: 'unknown',
      fingerprint,
    });
    expect(await raised()).toEqual([]);
    expect(await report(repository.commit())).toMatchObject({ verdict: 'unsigned', signature: 'unsigned' });
    expect((await report(repository.commit(stranger))).verdict).toBe('untrusted');
    expect((await report(repository.forge(good))).verdict).toBe('bad');
    expect(await raised()).toEqual(Array(3).fill('commit-unsigned'));
    await report(good);
    await api(`DELETE /trusted-keys/${id}`);
    expect((await check()).verdict).toBe('revoked');
  },
);

it('knows an OpenPGP key’s own expiry and revocation, and an SSH key’s last day', async () => {
  const { repository, trust, report } = await given();
  const expired = repository.pgpKey({ expired: true });
  const revoked = repository.pgpKey();
  const ssh = repository.sshKey();
  const commits = [expired, revoked, ssh].map((key) => repository.commit(key));
  revoked.revoke();
  await Promise.all([trust(expired), trust(revoked), trust(ssh, { expiresOn: '2020-01-01' })]);
  for (const [index, verdict] of ['expired', 'revoked', 'expired'].entries())
    expect((await report(commits[index])).verdict).toBe(verdict);
  await expect(trust({ publicKey: () => 'ssh-ed25519 nonsense' })).rejects.toThrow(/OpenPGP key/);
});

it.each([
  ['one OpenPGP block', 'pgpKey', (_, repository) => repository.allPgpKeys()],
  ['two OpenPGP blocks', 'pgpKey', (keys) => keys.map((key) => key.publicKey()).join('\n')],
  ['two SSH lines', 'sshKey', (keys) => keys.map((key) => key.publicKey()).join('\r\n')],
])('each key in a file of %s is trusted, and revoked, on its own', async (_, kind, fileOf) => {
  const { repository, trust, report, api } = await given();
  const keys = [repository[kind](), repository[kind]()];
  const file = { publicKey: () => fileOf(keys, repository) };
  const verdicts = async () => [
    (await report(repository.commit(keys[0]))).verdict,
    (await report(repository.commit(keys[1]))).verdict,
  ];
  const { id, notice } = await trust(file);
  expect([notice, await verdicts()]).toEqual([expect.stringContaining('2 keys'), ['good', 'good']]);
  await api(`DELETE /trusted-keys/${id}`);
  expect([(await trust(file)).notice, await verdicts()]).toEqual([
    expect.stringContaining('stays so'),
    ['revoked', 'good'],
  ]);
});

it('a claimed signature that the commit does not have is contradicted, and stays so after a rebuild', async () => {
  const { repository, report, raised, store, api } = await given();
  expect(await report(repository.commit(), { signed: true, purpose: 'p' })).toMatchObject({
    claimed: 'signed',
    signature: 'unsigned',
  });
  await rebuild(store);
  expect(await raised()).toEqual(['commit-unsigned', 'provenance-contradicted']);
  expect(new Set((await api('GET /findings?kind=control')).map(({ incidentId }) => incidentId)).size).toBe(1);
});

it('compares the descriptor with the file at that commit', async () => {
  const world = await given();
  const { repository, trust, report, raised } = world;
  const key = repository.sshKey();
  await trust(key);
  const commit = repository.commit(key, 'first\n');
  repository.commit(key, 'second\n');
  const file = async (descriptor_path, content) =>
    (
      await report(commit, {
        purpose: 'p',
        runFacets: { provenance: { signed: true, descriptor_path, descriptor_sha256: sha256(content) } },
      })
    ).file;
  expect([await file('./job.yaml', 'first\n'), await raised()]).toEqual(['matches', []]);
  expect([await file('job.yaml', 'second\n'), await raised()]).toEqual(['differs', ['provenance-contradicted']]);
  expect(await file('--help', '')).toBe('missing');
  expect(textOf(await exported(world, { format: 'pdf' }))).toContain('Signed (verified)');
});

it('a commit is "not found" only in a repository that has to hold it', async () => {
  const { repository, report, raised } = await given();
  repository.commit();
  expect((await report('a'.repeat(40), { repository: `${URL}-other`, signed: true })).verdict).toBeNull();
  expect((await report('--upload-pack=x')).verdict).toBeNull();
  expect(await raised()).toEqual([]);
  expect([(await report('b'.repeat(40))).verdict, await raised()]).toEqual(['not-found', ['provenance-contradicted']]);
});

it('an unreachable repository is retried, and never counts as unsigned', async () => {
  const { repository, report, raised, check } = await given();
  const commit = repository.commit();
  renameSync(repository.path, `${repository.path}-away`);
  expect([await report(commit), await raised()]).toMatchObject([{ verdict: 'unavailable', signature: 'unknown' }, []]);
  renameSync(`${repository.path}-away`, repository.path);
  travelTo(Date.now() + 60_000);
  expect((await check()).verdict).toBe('unsigned');
});

it('a finding is withdrawn once the key is trusted or the commit is pushed, and stays so after a rebuild', async () => {
  const { repository, trust, report, check, api, raised, store } = await given();
  const key = repository.sshKey();
  await report(repository.commit(key));
  const unpushed = repository.commit(key);
  repository.git(['reset', '--hard', 'HEAD~']);
  await report(unpushed);
  expect(await raised()).toEqual(['commit-unsigned', 'provenance-contradicted']);
  repository.git(['reset', '--hard', unpushed]);
  await trust(key);
  travelTo(Date.now() + 60_000);
  expect([(await check()).verdict, await raised()]).toEqual(['good', []]);
  expect(JSON.stringify(await api('GET /meetings/agenda'))).not.toContain('unsigned');
  await rebuild(store);
  expect(await raised()).toEqual([]);
});

it('a mistyped path is refused, and a repository that cannot be read now says so', async () => {
  const { repository, api } = await given({ register: false });
  const add = (url) => api('POST /repositories', { name: 'Pipelines', url });
  const answering = (status) => listening((_, response) => response.writeHead(status).end());
  for (const url of [`${repository.path}x`, `file://${repository.path}x`, temporaryFolder(), await answering(404)])
    await expect(add(url)).rejects.toThrow(/no Git repository at this address/);
  expect(await api('GET /repositories')).toEqual([]);
  expect((await add(await answering(503))).notice).toMatch(/cannot be read.*503/);
  expect((await add(repository.path)).notice).toBeNull();
});

it('fetches over HTTP with a credential that stays out of the log', async () => {
  const { repository, report, api, store } = await given({ register: false });
  const commit = repository.commit();
  repository.git(['update-server-info']);
  const url = await listening((request, response) => {
    const file = join(repository.path, '.git', request.url.split('?')[0]);
    if (request.headers.authorization !== `Basic ${btoa('ci:hunter2')}`) response.writeHead(401).end();
    else if (existsSync(file)) response.end(readFileSync(file));
    else response.writeHead(404).end();
  });
  const { id } = await api('POST /repositories', { name: 'Pipelines', url, username: 'ci', secret: 'wrong' });
  expect((await report(commit)).verdict).toBe('unavailable');
  await api(`PUT /repositories/${id}`, { name: 'Pipelines', url, username: 'ci', secret: 'hunter2' });
  expect((await report(commit)).verdict).toBe('unsigned');
  expect(String((await store.orm.select().from(log)).map(({ bytes }) => bytes))).not.toContain('hunter2');
});
