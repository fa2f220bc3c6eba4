import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { sha256 } from '@/lib/base/digest';
import { DOCUMENTS } from '@/lib/export/documents';
import { partCache, partsFolder } from '@/lib/export/pdf/part-cache';
import { renderExport } from '@/lib/export/render';
import { exportRequestSchema } from '@/lib/export/request';
import { runNextExport } from '@/lib/export/run-exports';
import { judge, textOf } from './pdf';

/** Renders an export in this process, as the worker does. */
export async function exported({ store, folder }, request) {
  const order = { ...exportRequestSchema.parse(request), id: 'test', by: 'Admin', at: Date.now() };
  const cache = await partCache(join(folder, 'cache'), 'test');
  return Buffer.from((await renderExport({ store, order, cache, onProgress: () => undefined })).bytes);
}

/** What each document has to be asked with. The installation needs a meeting, a case and an approved record of employees. */
export async function demandsOf(admin) {
  const activities = await admin('GET /activities');
  return {
    minutes: { meetingId: (await admin('GET /meetings'))[0]?.id },
    assessment: { activityId: activities.find(({ approved }) => approved)?.id },
    case: { caseId: (await admin('GET /cases'))[0]?.id },
    notice: { subject: 'employee' },
    'year-report': { year: new Date().getUTCFullYear() },
  };
}

/** Asks as `api` for every document in every format, makes them, and returns the files. */
export async function everyExport({ store, api: admin }, api, requests) {
  const demands = await demandsOf(admin);
  const all = Object.entries(DOCUMENTS).flatMap(([document, { formats }]) =>
    formats.map((format) => ({ document, format, ...demands[document] })),
  );
  const made = [];
  // Only the DPO gets the documents of cases.
  const isAllowed = ({ document }) => api === admin || !/^(case|breach-register)$/.test(document);
  for (const request of requests ?? all.filter(isAllowed)) made.push(await api('POST /exports', request));
  // A worker for each would load the PDF libraries each time.
  const here = async (order, onProgress) =>
    renderExport({ store, order, cache: await partCache(await partsFolder(store), 'test'), onProgress });
  while (await runNextExport(store, here));
  return Promise.all(made.map(({ id }) => api(`GET /exports/${id}/file`)));
}

const texts = new Map();

/** All that a file says: a PDF's pages and attachments, an archive's files. Each role fetches the same ones. */
export function allTextOf(bytes) {
  const key = sha256(bytes);
  if (!texts.has(key)) texts.set(key, readAllText(bytes));
  return texts.get(key);
}

function readAllText(bytes) {
  const start = bytes.toString('latin1', 0, 4);
  if (start === '%PDF') return textOf(bytes) + judge(bytes, 'qpdf', '--show-attachment=record.json');
  if (!start.startsWith('PK')) return bytes.toString();
  return Object.values(unzipSync(bytes))
    .map((file) => allTextOf(Buffer.from(file)))
    .join('\n');
}
