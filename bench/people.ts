// What people have done in an installation that is in use.
import { setTimeout as sleep } from 'node:timers/promises';
import { RENDER_AHEAD_MS } from '@/lib/export/render-ahead';
import { ACTIVITIES, NAMESPACE } from './estate';
import type { Installation } from './installation';
import type { Send } from './load';
import { cpuMs } from './processes';

const RECIPIENTS = 200;
const MEETINGS = 3;

/** What people add to the purpose, the data and the systems that the events give. */
const DECLARED = {
  description: 'Orders are taken, paid for and delivered, and customers are told how far theirs has come.',
  subjects: [{ subject: 'customer' }, { subject: 'employee' }],
  specialCategories: [],
  recipients: [{ recipient: 'Carriers' }, { recipient: 'Tax authorities' }],
  transfers: [],
  retention: [{ period: '10 years', trigger: 'The end of the year of the order' }],
  measures: [{ measure: 'logging' }, { measure: 'encryption' }],
};

export async function approveAll(send: Send): Promise<string[]> {
  await send('/api/v1/entities', JSON.stringify({ name: 'Acme GmbH', address: 'Beispielweg 1' }));
  const { items } = JSON.parse(await send(`/api/v1/activities?limit=${ACTIVITIES}`));
  for (const { id, revision } of items) {
    await send(`/api/v1/activities/${id}`, JSON.stringify({ revision, ...DECLARED }), 'PATCH');
    await send(`/api/v1/activities/${id}/approve`, '{}');
  }
  return items;
}

export async function untilRenderedAhead(pid: number): Promise<void> {
  await sleep(2 * RENDER_AHEAD_MS);
  for (let before = 0; cpuMs(pid) - before > 500; await sleep(3000)) before = cpuMs(pid);
}

/** A catalogue, answers to the warehouse's suggestions, approved records and past meetings. */
export async function keepTheRecord({ send, pid }: Installation): Promise<void> {
  for (let at = 0; at < RECIPIENTS; at++)
    await send('/api/v1/catalogues/recipient', JSON.stringify({ name: `Supplier ${at}`, country: 'DE' }));
  await send('/api/v1/suggestions/answers', JSON.stringify({ namespace: NAMESPACE, accepted: true }));
  await approveAll(send);
  for (let at = 0; at < MEETINGS; at++)
    await send('/api/v1/meetings', JSON.stringify({ attendees: [`Council ${at}`] }));
  await untilRenderedAhead(pid);
}
