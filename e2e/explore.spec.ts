import { expect } from '@playwright/test';
import { dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { download, follow, test } from './demo';

const copy = (run, from, to) =>
  event('COMPLETE', {
    job: `make_${to}`,
    run,
    purpose: 'reporting',
    basis: 'contract',
    inputs: [from],
    jobFacets: { sql: { query: `select id from ${from}` } },
    outputs: [
      dataset(to, {
        columns: 'id other',
        columnLineage: { fields: { id: { inputFields: [{ namespace: WAREHOUSE, name: from, field: 'id' }] } } },
      }),
    ],
  });

test('explores 5,000 datasets with a 200-way fan-out, a step at a time', async ({ demo }) => {
  // A hub with 200 readers, each the head of a chain of 25.
  const chains = Array.from({ length: 5000 }, (_, n) => copy(n + 1, n < 200 ? 'hub' : `t${n - 200}`, `t${n}`));
  const page = await demo.signIn('engineer');
  await demo.emitter.api('POST /lineage/batch', [copy(0, 'origin', 'hub'), ...chains]);
  const nodes = page.locator('.react-flow__node');
  const panel = page.getByRole('complementary');
  await page.goto('/datasets?q=hub');
  await follow(page, 'Graph: hub');
  await expect(nodes).toHaveCount(3);

  await follow(page, '200 datasets');
  await panel.getByRole('link', { name: 't7', exact: true }).click();
  await follow(page, 'Show 1 downstream of t7');
  await expect(nodes).toHaveCount(5);
  await page.getByLabel('t7 → t207').dispatchEvent('click');
  await expect(panel).toContainText(/make_t207.*reporting.*Contract.*select id from t7/);
  for (const end of ['t7', 't207'])
    await expect(nodes.getByRole('link', { name: end, exact: true })).toBeInViewport({ ratio: 0.99 });

  await follow(page, 'Columns of t207');
  await nodes.filter({ hasText: 't207' }).getByRole('link', { name: 'id', exact: true }).click();
  await expect(page.locator('.react-flow__node [aria-current=true]')).toHaveCount(24);
  const count = await nodes.count();
  await page.reload();
  await expect(nodes).toHaveCount(count);
  expect(String(await download(page, page.getByRole('link', { name: 'Download SVG' })))).toMatch(/^<svg.*>t4007</s);
  await follow(page, 'Show as a table');
  await expect(page.getByRole('row', { name: 't7 · id t207 · id' })).toBeVisible();

  await page.goto('/datasets?q=hub');
  await follow(page, 'Graph: hub');
  await follow(page, '200 datasets');
  await follow(page, 'Unfold all');
  await expect(nodes).toHaveCount(202);
  await page.getByRole('link', { name: 'Fold what is downstream of hub' }).click();
  await expect(nodes).toHaveCount(2);
});

test('the data map draws the EEA’s border, and its controls cover none of it', async ({ demo }) => {
  const page = await demo.signIn('dpo');
  await page.goto('/register/map');
  const left = async (text) => (await page.locator('.react-flow__node', { hasText: text }).first().boundingBox()).x;
  expect(await left('Example Mailer')).toBeGreaterThan(await left('Outside the EEA'));
  expect(await left('Przykład')).toBeLessThan(await left('Outside the EEA'));

  const zoomOut = page.getByRole('button', { name: 'Zoom out' });
  const [button, frame] = [await zoomOut.boundingBox(), await page.locator('.react-flow').boundingBox()];
  expect(button.y + button.height).toBeLessThanOrEqual(frame.y);
  const width = async () => (await page.locator('.react-flow__node').first().boundingBox()).width;
  await expect(async () => {
    const before = await width();
    await zoomOut.click();
    expect(await width()).toBeLessThan(before);
  }).toPass();
});

test('a long register is paged, sorted and searched by the server', async ({ demo }) => {
  const page = await demo.signIn('dpo');
  const purposes = Array.from({ length: 60 }, (_, at) => `purpose-${at}`);
  await demo.emitter.api(
    'POST /lineage/batch',
    purposes.map((purpose, run) => event('COMPLETE', { job: purpose, run, purpose })),
  );
  const names = page.getByRole('link', { name: /^purpose-/ });
  await page.goto('/register?q=purpose-', { waitUntil: 'networkidle' });
  await expect(names).toHaveText(purposes.slice(0, 50));
  await page.getByRole('link', { name: 'Next' }).click();
  await expect(names).toHaveText(purposes.slice(50));
  await page.getByRole('button', { name: 'Activity', exact: true }).click();
  await expect(names.first()).toHaveText('purpose-59');
});
