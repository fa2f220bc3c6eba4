import { required } from '@/lib/base/collections';
import type { ExportRequest } from '../request';
import type { DocumentKind } from './kind';
import { minutes } from './minutes';
import { pack } from './pack';
import { register } from './register';

/** The first that a request asks for is made. */
const DOCUMENTS: DocumentKind[] = [minutes, pack, register];

export function documentFor(request: ExportRequest): DocumentKind {
  return required(
    DOCUMENTS.find((kind) => kind.isAskedFor(request)),
    'document',
  );
}
