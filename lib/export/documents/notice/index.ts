import { HttpError } from '@/lib/base/http-error';
import { momentMs } from '@/lib/base/time';
import { translators } from '@/lib/language/translate';
import { loadRegister } from '@/lib/register/activities/load-register';
import { audienceOf, contentFor } from '@/lib/register/notices/notices';
import { wordingFor } from '@/lib/register/record/wording';
import type { DocumentKind } from '../kind';

export const notice: DocumentKind = {
  formats: ['pdf', 'html', 'markdown', 'md', 'json'],
  async check(db, { subject, entityId, asOf, language }) {
    if (!subject) throw new HttpError(400, 'refusal.missing', { field: 'subject' });
    const register = await loadRegister(db, { asOf: asOf ? momentMs(asOf) : undefined });
    const audience = audienceOf(register, subject, entityId);
    contentFor(register, audience);
    return wordingFor(translators[language], register.context.catalogue).term('subject', audience.subject);
  },
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
