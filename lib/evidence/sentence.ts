import { isMessageKey, type Translator } from '@/lib/language/translate';
import { COMMAND_LINE } from './audit-events';
import type { TrailEntry } from './trail';

/** Who did what to `object`, which is words of the caller's and may be empty. */
export function sentenceOf({ action, actor, facts, total }: TrailEntry, object: string, t: Translator): string {
  const words = (key: string): string => (isMessageKey(key) ? t.say({ key }) : '');
  const key = action.startsWith('case.') ? 'did.case' : `did.${action}`;
  if (!isMessageKey(key)) return `${actor.name}: ${action}`;
  const worded = {
    status: words(`findingStatus.${facts.status}`),
    verdict: words(`verdict.${facts.verdict}`),
    step: words(`act.${action}`),
    ...(action === 'export.unshare' && {
      recipient: facts.recipient ? t('log.linkFor', { name: facts.recipient }) : '',
    }),
  };
  const named = actor.id.startsWith('link-') ? t('log.linkHolder', { name: actor.name }) : actor.name;
  const who = actor.id === COMMAND_LINE.id ? t('log.commandLine') : named;
  return t.say({ key, values: { ...facts, ...worded, actor: who, object, total } }).replace(/ +([ .:])/g, '$1');
}
