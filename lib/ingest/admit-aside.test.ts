import { expect, it } from 'vitest';
import { HttpError } from '@/lib/base/http-error';
import { checked, dataset, event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { admit } from './admit';
import { admitAside } from './admit-aside';
import { ingestQueue } from './queue';

const bytesOf = (value) => Buffer.from(JSON.stringify(value));
const ANYONE = { id: 'key', namespaces: null };

it.each([ANYONE, { ...ANYONE, environment: 'staging' }, { ...ANYONE, namespaces: ['other'] }])(
  'the second thread admits and refuses as the first does, for %j',
  async (sender) => {
    const outputs = [dataset('Größe\0\ud800', { tags: 'data_category=health', schema: { _deleted: true } })];
    const events = [
      bytesOf(event('FAIL', { inputs: [checked('a', false), dataset('b', { columns: 'x' })], outputs })),
      Buffer.from('{"eventTime":'),
      Buffer.alloc(0),
      Buffer.from(JSON.stringify(event('START', { job: 'ä' })), 'latin1'),
      bytesOf({ ...event('START'), eventTime: 'yesterday' }),
    ];
    const here = events.map((content) => admit({ sender, content }));
    expect(here.filter(({ incoming }) => incoming instanceof HttpError)).toHaveLength(sender.namespaces ? 5 : 3);
    expect((await admitAside(sender, events))()).toEqual(here);
  },
);

it('large batches at once each get their own outcomes, in the order sent', async () => {
  const { store, api } = installation();
  const submit = ingestQueue(store);
  const batchOf = (job) =>
    Array.from({ length: 520 }, (_, run) =>
      run % 100 === 7 ? Buffer.from('{}') : bytesOf(event('START', { job, run })),
    );
  const batches = ['x', 'y'].map(batchOf);
  const outcomes = await Promise.all(batches.map((batch) => submit(ANYONE, batch)));
  expect(outcomes.map((own) => own.map((one) => one.id))).toEqual(
    batches.map((batch) => batch.map((content) => admit({ sender: ANYONE, content }).incoming.id)),
  );
  const { id } = outcomes[1][300];
  expect(JSON.stringify(await api(`GET /events/${id}`))).toContain(JSON.parse(batches[1][300]).run.runId);
  expect(await api('GET /sources')).toMatchObject([{ stored: 1028, refused: 12 }]);
});
