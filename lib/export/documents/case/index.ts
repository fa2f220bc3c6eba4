import { found, HttpError } from '@/lib/base/http-error';
import { momentMs } from '@/lib/base/time';
import { caseDocuments } from '@/lib/cases/case';
import type { DocumentKind } from '../kind';

export const caseFile: DocumentKind = {
  formats: ['pdf', 'json'],
  async check(db, { caseId, letter, asOf }) {
    if (!caseId) throw new HttpError(400, 'refusal.missing', { field: 'caseId' });
    const { kind, number, extension } = found(
      await caseDocuments.get(db, caseId, asOf ? momentMs(asOf) : undefined),
      'notFound.case',
    ).body;
    if (letter === 'authority' && kind !== 'breach') throw new HttpError(400, 'refusal.case-no-breach');
    if (letter === 'extension' && !extension) throw new HttpError(409, 'refusal.case-unextended');
    return number;
  },
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
