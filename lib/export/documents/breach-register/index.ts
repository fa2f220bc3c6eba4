import { checkWhole, type DocumentKind } from '../kind';

export const breachRegister: DocumentKind = {
  formats: ['pdf', 'json'],
  check: checkWhole,
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
