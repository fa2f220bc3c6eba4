import type { DocumentKind } from '../kind';
import { register } from '../register';

/** The register's PDF, with the events and audit events that it cites and their proofs. */
export const pack: DocumentKind = {
  formats: ['zip'],
  check: register.check,
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
