import { expect, it, onTestFinished } from 'vitest';
import { event } from '@/lib/testing/events';
import { listening } from '@/lib/testing/receivers';
import { serve } from '../testing/server';

it('the server notices a silent job unasked, and tells one receiver while another hangs', async () => {
  const server = await serve();
  onTestFinished(server.close);
  const received = [];
  const hanging = await listening(() => undefined);
  const working = await listening((_, response, body) => response.end(void received.push(body.toString())));
  for (const url of [hanging, working])
    await server.api('POST /channels', { name: url, type: 'webhook', url, minSeverity: 'medium' });
  await server.api(
    'POST /lineage/batch',
    [1, 2, 3, 4, 5].map((run) => event('COMPLETE', { run, at: `2020-01-0${run}T00:00:00Z` })),
  );
  await expect.poll(() => received.join(), { timeout: 60_000 }).toContain('source-silent');
  await expect
    .poll(async () => (await server.api('GET /deliveries')).items.map(({ status }) => status).sort(), {
      timeout: 60_000,
    })
    .toEqual(['delivered', 'queued']);
});
