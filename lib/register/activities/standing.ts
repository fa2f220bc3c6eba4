import type { Translator } from '@/lib/language/translate';
import type { Edition } from './edition';

/** Which version a text is, and who approved it. */
export function standingOf(
  { status, version, approval }: Pick<Edition, 'status' | 'version' | 'approval'>,
  t: Translator,
): string {
  const approved = approval && t('standing.approved', { version, by: approval.by, date: t.date(approval.at) });
  if (status === 'retired') return [t('status.retired'), approved].filter(Boolean).join('. ');
  return approved ?? t(status === 'submitted' ? 'standing.submitted' : 'standing.draft', { version });
}
