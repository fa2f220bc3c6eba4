import { z } from 'zod';
import { pageOf } from '@/lib/base/page';
import { asOfSchema } from '@/lib/base/time';
import { attachToCase, caseFileSchema, readCaseFile } from '@/lib/cases/files';
import {
  caseChangeSchema,
  closingSchema,
  extensionSchema,
  markSchema,
  newCaseSchema,
  taskSchema,
} from '@/lib/cases/input';
import { type Case, caseSchema, getCase, listCases, readCases } from '@/lib/cases/read';
import { addTask, closeCase, editCase, extendCase, markInCase, openCase } from '@/lib/cases/write';
import { forgetRequester } from '@/lib/erasure/requesters';
import { ATTACHMENT_LIMIT_MIB } from '@/lib/register/attachments/attachment';
import { type Call, endpoint, fileResponse, listing } from './endpoint';

const dataset = caseSchema.shape.datasets.element;
const state = z
  .enum([...dataset.shape.state.options, ''])
  .describe('Empty for a dataset that is hidden from the caller');
const answer = caseSchema.extend({ datasets: z.array(dataset.extend({ state })) });

const manage = 'cases:manage';
/** Each function lets in only the DPO and those on the case. */
const member = 'app:use';
const BYTES = 'application/octet-stream';

/** Makes a change, and answers with the case. */
const after =
  <Body>(
    change: (
      store: Call<unknown, Body>['store'],
      principal: Call<unknown, Body>['principal'],
      id: string,
      body: Body,
    ) => Promise<void>,
  ) =>
  async ({ store, principal, id, body, t }: Call<unknown, Body>): Promise<Case> => {
    await change(store, principal, id, body);
    return getCase(store, principal, id, t);
  };

export const CASES = [
  listing('GET /cases', member, 'The cases that the caller may read, the nearest deadline first', {
    item: answer,
    async page({ store, principal, query, t }) {
      const page = pageOf(await listCases(store, principal), query);
      return { ...page, items: await readCases(store, page.items, t) };
    },
  }),
  endpoint('POST /cases', manage, 'Open a breach, an access request or an erasure', {
    body: newCaseSchema,
    answer,
    status: 201,
    handle: async ({ store, principal, body, t }) =>
      getCase(store, principal, await openCase(store, principal, body), t),
  }),
  endpoint('GET /cases/{id}', member, 'One case, as it stands or as it was frozen', {
    query: z.object({ asOf: asOfSchema.optional() }),
    answer,
    handle: ({ store, principal, id, query, t }) => getCase(store, principal, id, t, query.asOf),
  }),
  endpoint('PATCH /cases/{id}', manage, 'Change the fields that are given', {
    body: caseChangeSchema,
    answer,
    handle: after(editCase),
  }),
  endpoint('POST /cases/{id}/extend', manage, 'Extend a request by two months', {
    body: extensionSchema,
    answer,
    handle: after(extendCase),
  }),
  endpoint('POST /cases/{id}/tasks', member, 'Add a task', {
    body: taskSchema,
    answer,
    handle: after((store, principal, id, { title }: z.infer<typeof taskSchema>) =>
      addTask(store, principal, id, title),
    ),
  }),
  endpoint('POST /cases/{id}/marks', member, 'Vouch for datasets, keep them, or tick off the checklist', {
    body: markSchema,
    answer,
    handle: after(markInCase),
  }),
  endpoint('POST /cases/{id}/files', member, 'Attach a file. Its hash goes into the log.', {
    body: caseFileSchema,
    bodyLimitMib: ATTACHMENT_LIMIT_MIB * 1.5,
    answer,
    handle: after(attachToCase),
  }),
  endpoint('GET /cases/{id}/files/{number}', member, 'A file, counted from 1, as a download', {
    answer: BYTES,
    async handle({ store, principal, id, params }) {
      const { bytes, fileName } = await readCaseFile(store, principal, id, Number(params.number));
      return fileResponse(bytes, BYTES, fileName);
    },
  }),
  endpoint('POST /cases/{id}/close', manage, 'Close it. The answer is 409 while a copy waits.', {
    body: closingSchema,
    answer,
    handle: after(closeCase),
  }),
  endpoint(
    'POST /cases/{id}/forget',
    manage,
    'Erase the requester’s name, the files and the exports of a closed case',
    {
      answer,
      handle: after((store, principal, id) => forgetRequester(store, principal, id)),
    },
  ),
];
