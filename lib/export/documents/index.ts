import { required } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import type { ExportRequest } from '../request';
import { assessment } from './assessment';
import { breachRegister } from './breach-register';
import { caseFile } from './case';
import { deletionConcept } from './deletion-concept';
import type { DocumentKind } from './kind';
import { minutes } from './minutes';
import { notice } from './notice';
import { pack } from './pack';
import { register } from './register';
import { yearReport } from './year-report';

/** By the name that a request gives as `document`. */
export const DOCUMENTS: Record<string, DocumentKind> = {
  register,
  minutes,
  pack,
  assessment,
  notice,
  'year-report': yearReport,
  case: caseFile,
  'breach-register': breachRegister,
  'deletion-concept': deletionConcept,
};

export function documentFor({ document, meetingId, format }: ExportRequest): DocumentKind {
  const named = document ?? (meetingId ? 'minutes' : 'register');
  const name = named === 'register' && format === 'zip' ? 'pack' : named;
  const allowed = Object.keys(DOCUMENTS);
  if (!allowed.includes(name))
    throw new HttpError(400, 'refusal.choice', { field: 'document', value: name, allowed: allowed.join(', ') });
  const kind = required(DOCUMENTS[name], 'document');
  if (!kind.formats.includes(format))
    throw new HttpError(400, 'refusal.choice', { field: 'format', value: format, allowed: kind.formats.join(', ') });
  return kind;
}
