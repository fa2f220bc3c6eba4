import { describe, expect, it } from 'vitest';
import { identifyDataset } from '@/lib/lineage/identity';
import { checked, dataset, event, minute } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { COMPLETE_RECORD, CONTROLLER, completeAndApprove } from '@/lib/testing/register';
import { RULE_IDS } from '.';

const DAY = 24 * 60;
const tagged = (tags) => event('COMPLETE', { purpose: 'p', basis: 'consent', outputs: [dataset('t', { tags })] });
const sending =
  (...events) =>
  ({ send }) =>
    send(...events);
const declaring =
  (values) =>
  async ({ api }) => {
    await api('POST /entities', CONTROLLER);
    await api('POST /activities', { name: 'Payroll', ...COMPLETE_RECORD, ...values });
  };
const engaging = (terms) => async (world) => {
  await world.api('POST /catalogues/recipient', { name: 'Cloud', recipientType: 'processor', ...terms });
  await declaring({ recipients: [{ recipient: 'Cloud' }] })(world);
};
const SIGNED = { contractSignedOn: '2025-01-01' };
const ABROAD = { country: 'IN', mechanism: 'standard-clauses' };
const changingAfterNotice =
  (address) =>
  async ({ api }) => {
    await completeAndApprove(api, (await api('POST /activities', { name: 'Payroll' })).id);
    await api('POST /notices', { subject: 'employee' });
    await api('PUT /entities/main', { ...CONTROLLER, address });
  };
/** Runs of ten minutes on these days before today, and what follows. */
const ranOn = (days, ...more) =>
  sending(
    ...days.flatMap((day, run) => [
      event('START', { run, at: -day * DAY }),
      event('COMPLETE', { run, at: -day * DAY + 10 }),
    ]),
    ...more,
  );
const drifting =
  (tags) =>
  async ({ api, send }) => {
    const [{ activityId }] = await send(tagged('subject_type=customer data_category=contact'));
    await completeAndApprove(api, activityId);
    await send({ ...tagged(tags), eventTime: minute(1) });
  };
const crossing =
  (tags, noted) =>
  async ({ api, send }) => {
    const [writer, reader] = await send(
      tagged(tags),
      event('COMPLETE', { job: 'reader', run: 2, purpose: 'q', inputs: ['t'] }),
    );
    if (noted)
      await api(`POST /activities/${reader.activityId}/compatibility`, {
        sourceActivityId: writer.activityId,
        note: 'Same context',
      });
  };
const requiring =
  (commit) =>
  async ({ api, send }) => {
    const [{ activityId }] = await send(event('COMPLETE', { purpose: 'p', commit }));
    await api('POST /rule-settings', { rule: 'provenance-unknown', activityId, state: 'on', reason: 'Scores people' });
  };
/** A run a day, each reading one table and writing `out`. A dash is a run that failed before it named any. */
const reading = (tables) =>
  sending(
    ...[...tables].map((name, run) =>
      event(name === '-' ? 'FAIL' : 'COMPLETE', {
        run,
        at: (run - tables.length) * DAY,
        ...(name !== '-' && { inputs: [name], outputs: ['out'] }),
      }),
    ),
  );
const publishing =
  (...sources) =>
  async ({ api, send }) => {
    await send(
      event('COMPLETE', { inputs: ['raw', 'secret'], outputs: ['mid'] }),
      event('COMPLETE', { run: 2, inputs: ['mid'], outputs: ['out'] }),
    );
    await api(`PUT /datasets/${identifyDataset(dataset('out')).id}/sources`, { sources });
  };
const declaredOn =
  (date) =>
  async ({ api }) => {
    travelTo(date);
    await api('POST /declarations/flows', {
      name: 'sync',
      from: ['https://crm.example.com/contacts'],
      to: ['s3://lake/contacts'],
    });
  };
const excluding =
  (tags) =>
  async ({ api, send }) => {
    await api('POST /assignment-rules', { namespace: 'shop', name: '*', reason: 'Machines' });
    await send(event('COMPLETE', { outputs: [dataset('t', { tags })] }));
  };
const retiredBefore =
  (...events) =>
  async ({ api, send }) => {
    const [{ activityId }] = await send(tagged(''));
    await api(`POST /activities/${activityId}/retire`, { reason: 'Over' });
    await send(...events);
  };
const changingAfterApproval =
  (route, values) =>
  async ({ api }) => {
    await completeAndApprove(api, (await api('POST /activities', { name: 'Payroll' })).id);
    await api(route, values);
  };
const CLASS = { name: 'Logs', period: '7 days', trigger: 'Writing', responsible: 'IT', every: 'P1D' };
/** The class is tied to the job after its first event. */
const deletingBy =
  (first, ...later) =>
  async ({ api, send }) => {
    await send(first);
    await api('POST /deletion-classes', { ...CLASS, jobId: (await api('GET /jobs'))[0].id });
    await api('GET /findings');
    if (later.length > 0) await send(...later);
  };
const confirmedBefore =
  (days) =>
  async ({ api }) => {
    travelTo(minute(-9 * DAY));
    const { id } = await api('POST /deletion-classes', { ...CLASS, every: 'P1W' });
    travelTo(minute(-days * DAY));
    await api(`POST /deletion-classes/${id}/confirmations`, { remark: 'Shredded' });
  };
const copying = (between, kept) =>
  sending(
    event('COMPLETE', { inputs: [dataset('a', { tags: 'retention=1y' })], outputs: [dataset('b', { tags: between })] }),
    event('COMPLETE', { job: 'on', run: 2, inputs: ['b'], outputs: [dataset('c', { tags: `retention=${kept}` })] }),
  );
const streaming = { jobType: { processingType: 'STREAMING' } };

/** Per rule: what makes it fire, then the nearest things that must not. */
const CASES = {
  'run-failed': [sending(event('ABORT')), sending(event('COMPLETE'))],
  'run-stalled': [
    ranOn([2], event('START', { run: 9, at: -120 })),
    ranOn([2], event('START', { run: 9, at: -20 })),
    ranOn([2], event('START', { run: 9, at: -120 }), event('RUNNING', { run: 9, at: -5 })),
    ranOn([2], event('START', { run: 9, at: -120, jobFacets: streaming })),
    sending(event('START', { at: -DAY })),
  ],
  'assertion-failed': [
    sending(event('COMPLETE', { inputs: [checked('t', false)] })),
    sending(event('FAIL', { inputs: [checked('t', true)] })),
  ],
  'commit-unsigned': [
    sending(event('START', { commit: 'abcdef0', signed: false })),
    sending(event('START', { signed: false })),
    sending(event('START', { commit: 'abcdef0' })),
  ],
  'provenance-unknown': [requiring(undefined), requiring('abcdef0'), sending(event('COMPLETE', { purpose: 'p' }))],
  'deletion-overdue': [
    deletingBy(event('COMPLETE', { at: -2 * DAY })),
    deletingBy(event('COMPLETE', { at: -DAY })),
    confirmedBefore(6),
  ],
  'retention-outlived': [copying('', 'unbegrenzt'), copying('', '12m'), copying('subject_type=none', '2y')],
  'job-unassigned': [sending(event('START')), sending(event('START', { purpose: 'p' }))],
  'exclusion-contradicted': [excluding('data_category=health'), excluding('subject_type=none'), excluding('')],
  'legal-basis-missing': [sending(event('START', { purpose: 'p' })), sending(tagged(''))],
  'legal-basis-invalid': [
    sending(event('START', { purpose: 'p', basis: 'business-need' })),
    sending(event('START', { purpose: 'p', basis: 'Legal Obligations' })),
  ],
  'legal-basis-conflict': [
    sending(tagged(''), event('START', { job: 'b', run: 2, purpose: 'p', basis: 'contract' })),
    sending(tagged(''), event('START', { run: 2, at: 1, purpose: 'p', basis: 'contract' })),
  ],
  'record-incomplete': [declaring({ transfers: null }), declaring({})],
  'special-category-unjustified': [
    sending(tagged('special_category=health')),
    declaring({ specialCategories: [{ special: 'health', condition: 'b' }] }),
  ],
  'transfer-unprotected': [
    sending(tagged('residency=us')),
    sending(tagged('residency=eu')),
    declaring({ transfers: [{ country: 'US', mechanism: 'standard-clauses' }] }),
  ],
  'transfer-unassessed': [
    engaging({ ...ABROAD, transferAssessedOn: '2029-01-01' }),
    engaging({ ...ABROAD, transferAssessedOn: '2025-01-01' }),
  ],
  'processor-uncontracted': [engaging({ contract: 'fehlt noch' }), engaging(SIGNED)],
  'contract-ending': [
    engaging({ ...SIGNED, contractEndsOn: '2026-04-01' }),
    engaging({ ...SIGNED, contractEndsOn: '2026-06-01' }),
  ],
  'screening-due': [declaring({ name: 'Fraud scoring' }), declaring({})],
  'notice-outdated': [changingAfterNotice('Neuer Weg 2'), changingAfterNotice(CONTROLLER.address)],
  'dpia-due': [
    declaring({ screening: [{ criterion: 'scoring' }, { criterion: 'large-scale' }] }),
    declaring({ screening: [{ criterion: 'scoring' }] }),
  ],
  'review-overdue': [declaring({ reviewOn: '2026-03-01' }), declaring({ reviewOn: '2026-03-02' })],
  'declaration-stale': [
    declaredOn('2025-03-01'),
    declaredOn('2025-03-05'),
    sending({ ...event(undefined, { at: '2020-01-01T00:00:00Z' }), run: undefined }),
  ],
  'record-drift': [
    drifting('subject_type=customer data_category=bank'),
    drifting('subject_type=customer data_category=contact retention=1y'),
  ],
  'record-outdated': [
    changingAfterApproval('PUT /entities/main', { ...CONTROLLER, dpoName: 'Dr. Neu' }),
    changingAfterApproval('PUT /entities/main', CONTROLLER),
    changingAfterApproval('PUT /catalogues/data/bank', { name: 'Accounts' }),
  ],
  'retired-still-running': [
    retiredBefore(event('START', { job: 'new', run: 2, purpose: 'p' })),
    retiredBefore(event('START', { run: 2, at: -5, purpose: 'p' })),
    retiredBefore(event('START', { run: 2, at: 1, purpose: 'q' })),
  ],
  'purpose-crossing': [
    crossing('data_category=bank'),
    crossing('data_category=bank', true),
    crossing('subject_type=none'),
  ],
  'undeclared-source': [publishing('*/raw'), publishing('*/raw', '*/secret'), publishing('*/mid'), publishing()],
  'edge-disappeared': [
    reading('aaabb'),
    reading('aaa---'),
    reading('abababab'),
    reading('aaab'),
    reading('aaabba'),
    reading('abaaabb'),
  ],
  'source-silent': [
    ranOn([9, 8, 7, 6, 5]),
    ranOn([5, 4, 3, 2, 1]),
    ranOn([9, 8, 7]),
    ranOn([400, 9, 8.9, 8.8, 8.7]),
    ranOn([14, 13, 10, 9, 8, 7, 6, 3.1]),
  ],
};

async function raised(rule, arrange) {
  travelTo(minute(0));
  const world = installation();
  await arrange(world);
  travelTo(minute(1));
  return (await world.api(`GET /findings?rule=${rule}`)).filter(({ status }) => status !== 'closed');
}

describe.each(Object.entries(CASES))('%s', (rule, [firing, ...quiet]) => {
  it('fires', async () =>
    expect(await raised(rule, firing)).toMatchObject([{ status: 'open', occurrences: 1, recovered: false }]));
  it.each(quiet)('keeps quiet (%#)', async (arrange) => expect(await raised(rule, arrange)).toEqual([]));
});

it('every rule has its cases here, or beside the git connector', () => {
  expect([...Object.keys(CASES), 'provenance-contradicted'].sort()).toEqual(RULE_IDS.toSorted());
});

it.each([
  ['the job fails', deletingBy(event('COMPLETE', { at: -9 }), event('FAIL', { run: 2, at: -5 })), false],
  ['the job has failed, and works again', deletingBy(event('FAIL', { at: -9 }), event('COMPLETE', { run: 2 })), true],
  ['the confirmation lapses', confirmedBefore(8), false],
])('a deletion is overdue when %s', async (_, arrange, recovered) => {
  expect(await raised('deletion-overdue', arrange)).toMatchObject([
    { headline: expect.stringContaining('Logs'), recovered },
  ]);
});
