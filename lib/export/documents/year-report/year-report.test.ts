import { expect, it } from 'vitest';
import { exported } from '@/lib/testing/exports';
import { installation, travelTo } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';

it('reports a year as it was, whatever came before or after', async () => {
  const on = (day) => travelTo(`${day}T10:00Z`);
  on('2030-06-01');
  const world = installation();
  const { api } = world;
  const declare = async (name, more) =>
    (await completeAndApprove(api, (await api('POST /activities', { name, ...more })).id)).id;
  const [changed, reviewed] = [await declare('Changed'), await declare('Reviewed')];
  on('2031-02-01');
  const processor = { name: 'Wolke', recipientType: 'processor', country: 'DE' };
  const { id: recipient } = await api('POST /catalogues/recipient', processor);
  await declare('Added', { recipients: [{ recipient }] });
  on('2031-02-11');
  await api(`PUT /catalogues/recipient/${recipient}`, { ...processor, contractSignedOn: '2031-02-10' });
  await api(`PATCH /activities/${changed}`, { department: 'Sales' });
  await api(`POST /activities/${changed}/approve`);
  on('2031-11-01');
  await api(`POST /activities/${reviewed}/review`);
  await api('GET /overview');
  on('2032-01-15');
  await declare('Later');
  const report = JSON.parse(await exported(world, { document: 'year-report', year: 2031, format: 'json' }));
  expect(report).toMatchObject({
    activities: { total: 3, approved: 3, added: ['Added'], changed: ['Changed'], reviewed: ['Reviewed'] },
    processors: { all: ['Wolke'], added: ['Wolke'], uncontracted: [] },
    findings: [
      { kind: 'control', arose: 0 },
      { kind: 'gap', open: 0, longestDays: 10 },
      { kind: 'drift', open: 1 },
    ],
    gravestOpen: [{ days: 324 }],
  });
  expect(report.trend.series.slice(0, 2).map(({ counts }) => counts.join(''))).toEqual([
    '020000000000',
    '000000000010',
  ]);
});
