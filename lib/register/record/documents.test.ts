import { expect, it } from 'vitest';
import { recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { installation } from '@/lib/testing/installation';
import { activityDocuments } from './documents';
import { blankRecord } from './record';

const draft = (record) => ({
  record: { ...blankRecord('Payroll'), ...record },
  origins: {},
  setAside: [],
  status: 'draft',
  version: 1,
  submittedBy: null,
  remark: null,
  mergedInto: null,
  importKey: null,
});

it('reads a record back as it was stored, even where no form would take it', async () => {
  const { store } = installation();
  const stored = draft({
    purposes: [{ purpose: ` a\tb ${'x'.repeat(6000)}`, legalBasis: 'because', basisDetail: null }],
    subjects: Array.from({ length: 1001 }, (_, index) => ({ subject: `group ${index}` })),
  });
  const changes = [activityDocuments.change('a', stored)];
  await store.transaction((tx) => recordAct(tx, SYSTEM, { action: 'activity.create', changes }));
  expect((await activityDocuments.get(store, 'a')).body).toMatchObject(stored);
});

it('keeps a document of the wrong shape out of the log', () => {
  expect(() => activityDocuments.change('a', draft({ purposes: 'payroll' }))).toThrow(/purposes/);
});
