import { checkWhole, type DocumentKind } from '../kind';

export const deletionConcept: DocumentKind = {
  formats: ['pdf', 'json'],
  check: checkWhole,
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
