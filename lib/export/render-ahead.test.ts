import { once } from 'node:events';
import { expect, it, vi } from 'vitest';
import { installation } from '@/lib/testing/installation';
import { textOf } from '@/lib/testing/pdf';
import { completeAndApprove } from '@/lib/testing/register';
import { renderApproved, renderExport } from './render';
import { renderingAhead } from './render-ahead';

const approve = async (api, name) => completeAndApprove(api, (await api('POST /activities', { name })).id);

it('the authority’s edition renders no part but its contents once the approved versions are rendered', async () => {
  const { api, store } = installation();
  await approve(api, 'Payroll');
  const kept = new Map();
  const cache = async (content, render) => {
    const key = JSON.stringify(content);
    if (!kept.has(key)) kept.set(key, await render());
    return kept.get(key);
  };
  await renderApproved(store, cache);
  for (const language of ['de', 'en']) {
    const before = kept.size;
    const order = { format: 'pdf', edition: 'authority', language, id: 'test', by: 'Admin', at: Date.now() };
    const { bytes } = await renderExport({ store, order, cache, onProgress() {} });
    expect(textOf(Buffer.from(bytes))).toContain('Paying wages');
    expect([...kept.keys()].slice(before).map((key) => Object.keys(JSON.parse(key)[1]))).toEqual([
      ['organisation', 'lines'],
    ]);
  }
});

it('renders once approvals have paused, gives way to an export, and carries on after it', async () => {
  const { api, store } = installation();
  const render = vi.fn(async () => {});
  const { step, renderer } = renderingAhead(render, async () => 'exported');
  const rendersAfter = async (steps) => {
    for (let done = 0; done < steps; done++) await step(store);
    return render.mock.calls.length;
  };
  expect(await rendersAfter(2)).toBe(0);
  await approve(api, 'Payroll');
  expect([await rendersAfter(1), await rendersAfter(1), await rendersAfter(2)]).toEqual([0, 1, 1]);

  await approve(api, 'Hiring');
  render.mockImplementationOnce(async (signal) => {
    await Promise.all([once(signal, 'abort'), renderer({}, () => {})]);
    throw new Error('the worker stopped');
  });
  expect([await rendersAfter(2), await rendersAfter(1), await rendersAfter(1)]).toEqual([2, 3, 3]);
});
