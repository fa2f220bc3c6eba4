import { mkdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { event } from '@/lib/testing/events';
import { gitRepository } from '@/lib/testing/git';
import { judge, textOf } from '@/lib/testing/pdf';
import { download, fillIn, follow, test } from './demo';

test('a meeting, from the first finding to signed minutes', async ({ demo }) => {
  const page = await demo.signIn('council');
  const panel = page.getByRole('article');
  const dialog = page.getByRole('dialog');
  await follow(page, 'Findings');
  await page.getByLabel('Kind').selectOption('control');
  await expect(page).toHaveURL(/kind=control/);
  await expect(panel.getByRole('heading').first()).toContainText('unsigned commit');
  await fillIn(page, 'Accept the risk', { Reason: 'Reviewed afterwards', 'Accepted until': '2099-01-31' });
  await expect(panel).toContainText('Risk accepted until 31 Jan 2099');

  await page.keyboard.press('j');
  await expect(panel).toContainText('not_null · EMAIL');
  await page.keyboard.press('c');
  await dialog.getByRole('textbox').fill('Asked the shop team');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(panel).toContainText('Asked the shop team');
  await fillIn(page, 'Assign', { Assignee: 'Demo engineer', 'Due on': '2020-01-01' });
  await expect(panel).toContainText('Overdue');

  await page.getByRole('checkbox', { name: 'A run of shop_to_warehouse.copy_orders failed, and 1 more' }).check();
  await page.getByRole('checkbox', { name: 'A run of score-in-place failed' }).check();
  await page.keyboard.press('r');
  await expect(dialog).toContainText('This applies to 3 findings');
  await dialog.getByRole('textbox').fill('Both have recovered');
  await dialog.getByRole('button', { name: 'Resolve' }).click();
  await expect(page.getByRole('checkbox', { name: /A run of/ })).toHaveCount(0);

  await follow(page, 'Meeting');
  await expect(page.getByRole('region', { name: 'Overdue' })).toContainText('STG_CUSTOMERS');
  await fillIn(page, 'Acknowledge: The record of fraud-detection is incomplete', { Reason: 'The DPO will finish it' });
  await fillIn(page, 'Close the meeting', { Attendees: 'Chair\nWorks council', Notes: 'Next time: retention' });
  const minutes = await download(page, page.getByRole('link', { name: 'Download PDF' }));
  expect(judge(minutes, 'pdfsig')).toMatch(/Total document signed.*Signature is Valid/s);
  for (const words of [
    'Works council',
    'Reviewed afterwards',
    'Both have recovered',
    'The DPO will finish it',
    'Next time: retention',
  ])
    expect(textOf(minutes)).toContain(words);
  await expect(page.getByRole('region', { name: 'New', exact: true })).toHaveCount(0);
});

test('an event that claims a signature is contradicted by the repository', async ({ demo }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const repository = gitRepository(outputDir);
  const page = await demo.signIn('admin');
  await page.goto('/settings/commits');
  await fillIn(page, 'Add a repository', { Name: 'Pipelines', 'URL or path': repository.path });
  await fillIn(page, 'Trust a key', {
    Name: 'Release',
    'Public key (OpenPGP or SSH)': repository.sshKey().publicKey(),
  });
  await demo.emitter.api('POST /lineage', event('COMPLETE', { commit: repository.commit(), signed: true }));
  await expect(async () => {
    await page.goto('/findings?rule=provenance-contradicted');
    await expect(page.getByRole('article')).toContainText(
      /Unsigned \(verified\).*The job reported: Signed \(claimed\)/,
      { timeout: 500 },
    );
  }).toPass();
});

test('10,000 failures of one job are one finding, whose page shows the latest', async ({ demo }) => {
  await demo.emitter.api(
    'POST /lineage/batch',
    Array.from({ length: 10_000 }, (_, run) => event('FAIL', { run, at: run, error: `failure ${run}` })),
  );
  const page = await demo.signIn('dpo');
  await page.goto('/findings?rule=run-failed');
  await page.getByRole('link', { name: /A run of nightly failed/ }).click();
  await expect(page.getByRole('article')).toContainText(/10,000 times.*failure 9999/);
  await expect(page.locator('article tbody tr')).toHaveCount(10);
});

async function withIncident(demo) {
  const failure = (job, run) => event('FAIL', { job, run, at: run, parent: ['dag', 99] });
  const fail = (job, run) => demo.emitter.api('POST /lineage', failure(job, run));
  await fail('twin-a', 1);
  await fail('twin-b', 2);
  const page = await demo.signIn('council');
  const twins = async () => {
    const { items } = await (await page.request.get('/api/v1/findings?rule=run-failed&q=twin')).json();
    return Object.fromEntries(items.map((one) => [one.subject.job.name.at(-1), one]));
  };
  const post = (path, data) => page.request.post(`/api/v1${path}`, { data, headers: { origin: demo.url } });
  return { page, fail, twins, post, dialog: page.getByRole('dialog') };
}

test('a decision leaves out what its maker did not see, and what another decided', async ({ demo }) => {
  const { page, fail, twins, post, dialog } = await withIncident(demo);
  const { a, b } = await twins();
  await post(`/findings/${b.id}/decisions`, { status: 'acknowledged', reason: 'The other one' });
  await page.goto(`/findings?id=${a.id}`);
  await expect(page.getByRole('article')).toContainText('not part of a decision made here');
  await fail('twin-a', 3);
  await page.getByRole('button', { name: 'Resolve' }).click();
  await dialog.getByRole('textbox').fill('Looked fine');
  await dialog.getByRole('button', { name: 'Resolve' }).click();
  await expect(dialog.getByRole('alert')).toContainText('stays open: A run of twin-a failed');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article')).toContainText('2 times');
  await fillIn(page, 'Dismiss', { Reason: 'A test job' });
  expect(await twins()).toMatchObject({ a: { status: 'dismissed' }, b: { decision: { reason: 'The other one' } } });
});

test('keys act on the ticked findings alone, and a due date for several keeps their assignees', async ({ demo }) => {
  const { page, twins, post, dialog } = await withIncident(demo);
  await page.goto('/findings?q=score-in-place&rule=run-failed');
  await page.getByRole('button', { name: 'Assign' }).click();
  const assigneeId = await dialog.getByRole('option', { name: 'Demo engineer' }).getAttribute('value');
  const { a } = await twins();
  await post('/findings/assignments', { ids: [a.id], assigneeId });
  await page.goto(`/findings?id=${a.id}`);
  const selection = page.getByRole('region', { name: 'Selection' });
  await page.getByRole('checkbox', { name: 'The record of fraud-detection is incomplete' }).check();
  await page.keyboard.press('r');
  await expect(selection.getByRole('alert')).toContainText('closes itself');
  await expect(dialog).toBeHidden();

  await page.getByRole('checkbox', { name: /A run of twin-/ }).check();
  await page.keyboard.press('s');
  await dialog.getByLabel('Due on').fill('2099-01-31');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
  expect(await twins()).toMatchObject({
    a: { assignee: { name: 'Demo engineer' }, dueOn: '2099-01-31' },
    b: { assignee: null, dueOn: '2099-01-31' },
  });
});

test('forms open with what is stored, and drop nothing that they do not show', async ({ demo }) => {
  const page = await demo.signIn('admin');
  const dialog = page.getByRole('dialog');
  await page.goto('/findings/rules');
  const rule = page.getByRole('row', { name: /^Failed run/ });
  await fillIn(page, 'Tune: Failed run', { Severity: 'Critical', Reason: 'It matters' });
  await expect(rule).toContainText('Critical');
  await fillIn(page, 'Tune: Failed run', { Threshold: '3' });
  await expect(rule).toContainText('On, Critical, Threshold 3');

  await page.goto('/settings/signing');
  await page.getByRole('button', { name: /^Load/ }).click();
  await dialog
    .locator('[type=file]')
    .setInputFiles({ name: 'empty.p12', mimeType: 'application/x-pkcs12', buffer: Buffer.alloc(0) });
  await dialog.locator('[type=submit]').click();
  await expect(dialog).toContainText('The file is empty');

  await page.goto('/sources/connectors');
  await fillIn(page, 'Add: OpenLineage relay', { Name: 'Other', URL: demo.url, 'Token or API key': 'key' });
  await page.getByRole('button', { name: 'Change: Other' }).click();
  await dialog.getByLabel('URL').fill(demo.url.replace('http:', 'https:'));
  await dialog.locator('[type=submit]').click();
  await expect(dialog).toContainText('would now be sent to');
});

test('a long group on the agenda opens a page at a time', async ({ demo }) => {
  const failures = Array.from({ length: 130 }, (_, at) => ({
    eventType: 'FAIL',
    eventTime: new Date().toISOString(),
    producer: 'test',
    run: { runId: crypto.randomUUID() },
    job: { namespace: `team-${at}`, name: `brittle_${at}` },
  }));
  await demo.emitter.api('POST /lineage/batch', failures);
  const page = await demo.signIn('council');
  await page.goto('/findings/meeting');
  const lines = page.getByRole('listitem').filter({ hasText: 'brittle_' });
  await page.getByRole('link', { name: /^Control.* \(1\d\d\)$/ }).click();
  await expect(page.getByText(/^100 of 1\d\d/)).toBeVisible();
  const first = await lines.allTextContents();
  await page.screenshot({ path: test.info().outputPath('agenda.png') });
  await page.getByRole('link', { name: /^Next/ }).click();
  await expect(page.getByRole('link', { name: 'First page' })).toBeVisible();
  expect(new Set([...first, ...(await lines.allTextContents())].map((text) => /brittle_\d+/.exec(text)[0])).size).toBe(
    130,
  );
});
