import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { nachweis } from '@/cli/testing/server';
import { deleteAttachmentFile, insertAttachmentFiles } from '@/db/queries/attachments';
import { sha256 } from '@/lib/base/digest';
import { verifyInstallation } from '@/lib/export/verifying/verify-installation';
import { exported } from '@/lib/testing/exports';
import { installation, temporaryFolder } from '@/lib/testing/installation';

const BYTES = Buffer.from('<script>alert(1)</script>');

async function attached() {
  const world = installation();
  const { id: activityId } = await world.api('POST /activities', { name: 'Payroll' });
  const values = {
    activityId,
    topic: 'measures',
    fileName: '../Maßnahmen "neu".html',
    content: BYTES.toString('base64'),
  };
  return { ...world, values, file: await world.api('POST /attachments', values) };
}

it('a file is in the log by its hash, and in packs and backups whole', async () => {
  const world = await attached();
  const { file } = world;
  expect(file.sha256).toBe(sha256(BYTES));
  const pack = await exported(world, { format: 'zip' });
  const [[name, bytes]] = Object.entries(unzipSync(pack)).filter(([name]) => name.startsWith('attachments/'));
  expect([name.split('/').length, Buffer.from(bytes)]).toEqual([2, BYTES]);
  expect(await world.api('POST /verifications', { content: pack.toString('base64') })).toMatchObject({
    verified: true,
  });
  const backup = `${temporaryFolder()}/backup.db`;
  expect(nachweis(world.folder, ['backup', backup]).status).toBe(0);
  const folder = temporaryFolder();
  expect(nachweis(folder, ['restore', backup]).stdout).toContain('Restored.');
  const other = installation(folder);
  expect(await other.api(`GET /attachments/${file.id}/file`)).toEqual(BYTES);
});

it('a file that was swapped in the database is not served, and fails the check', async () => {
  const { api, store, file } = await attached();
  await store.transaction(async (tx) => {
    await deleteAttachmentFile(tx, file.id);
    await insertAttachmentFiles(tx, [{ id: file.id, bytes: Buffer.from('other') }]);
  });
  await expect(api(`GET /attachments/${file.id}/file`)).rejects.toThrow(/hash is in the log/);
  await expect(verifyInstallation(store, [], [])).rejects.toThrow(/hash is in the log/);
});

it('refuses an empty file, one past the limit, and an owner who is not the activity’s', async () => {
  const { api, person, values } = await attached();
  await expect(api('POST /attachments', { ...values, content: '' })).rejects.toMatchObject({ status: 400 });
  await expect(
    api('POST /attachments', { ...values, content: Buffer.alloc(20 * 2 ** 20 + 1).toString('base64') }),
  ).rejects.toMatchObject({ status: 413 });
  await expect((await person('owner'))('POST /attachments', values)).rejects.toMatchObject({ status: 403 });
});

it('a file follows its draft into a merge, and keeps it from being deleted', async () => {
  const { api, values, file } = await attached();
  await expect(api(`DELETE /activities/${values.activityId}`)).rejects.toMatchObject({ status: 409 });
  const { id } = await api('POST /activities', { name: 'Staff' });
  await api(`POST /activities/${id}/merge`, { otherId: values.activityId });
  expect(await api(`GET /attachments?activityId=${id}`)).toEqual([file]);
});
