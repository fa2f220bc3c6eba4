import { pluck } from '@/lib/base/collections';
import { message } from '@/lib/language/translate';
import type { ActivityRecord } from '../../record/record';
import { beginsWithNo, folded, saysNone, saysYes } from '../cells/answers';
import { itemsIn } from '../cells/items';
import type { Row } from './row';

const PROCESSOR = /auftrags(daten)?verarbeit|processor|soustraitant|^avv?$|imauftrag|art(icle)?30(abs)?2/;
const CONTROLLER = /verantwortlich|controller|responsable|art(icle)?30(abs)?1/;

/** Undefined unless the cell names exactly one. */
export function roleIn(cell: string): ActivityRecord['role'] | undefined {
  const [processor, controller] = [PROCESSOR, CONTROLLER].map((words) =>
    words.test(folded(cell.replace(/\(\D*\)/, ''))),
  );
  return processor === controller || beginsWithNo(cell) ? undefined : processor ? 'processor' : 'controller';
}

/** A firm's name, and the address that follows it. */
function partyOf(item: string): { name: string; contact: string | null } {
  const [name = item, ...rest] = item.split(/, (?![^(]*\))(?!(?:Inc|Ltd|LLC)\b)/);
  return { name, contact: rest.join(', ') || null };
}

export function readParties(row: Row): void {
  const [joint, others] =
    /(?:gemeinsam\w*|joint|conjoint)(?:.*? (?:mit|with|avec) (.+))?/is.exec(row.text('role')) ?? [];
  if (others) row.say('jointControllers', itemsIn(others, 'recipient').map(partyOf));
  else if (joint && !row.text('jointControllers')) row.doubt('jointControllers', message('doubt.joint'));
  for (const section of ['jointControllers', 'clients'] as const)
    for (const cell of row.cells(section)) {
      if (saysYes(cell.text) || (beginsWithNo(cell.text) && !saysNone(cell.text))) continue;
      const items = saysNone(cell.text) ? [] : itemsIn(cell.text.replace(/\n(?=[^\n]*(\d|@))/g, ', '), 'recipient');
      const parties = items.reduce<string[]>((all, item) => {
        const isContact = all.length > 0 && /@|^(tel\b|\+\d)/i.test(item);
        all.push(isContact ? `${all.pop()}, ${item}` : item);
        return all;
      }, []);
      const processing = [...new Set(pluck(row.sections.purposes ?? [], 'purpose'))].join('\n') || null;
      const entries = parties.map((item) => ({ ...partyOf(item), ...(section === 'clients' && { processing }) }));
      if (entries.length > 0 || section === 'jointControllers') row.say(section, entries);
      row.settle(entries.length > 0 || section === 'jointControllers' ? 'carried' : 'noted', [cell]);
    }
}
