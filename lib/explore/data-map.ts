import { z } from 'zod';
import { digest } from '@/lib/base/digest';
import type { Translator } from '@/lib/language/translate';
import type { Register } from '@/lib/register/activities/load-register';
import { covers, withProposals } from '@/lib/register/evidence/differences';
import { countryName, inEea } from '@/lib/register/record/countries';
import type { Entry, Section } from '@/lib/register/record/record';
import { labelOf } from '@/lib/register/record/vocabularies';
import { wordingFor } from '@/lib/register/record/wording';
import type { Arrow, Box, Drawing } from './drawing';
import { layOut, plainBox } from './drawing';

export const mapFilterSchema = z.object({ activityId: z.string().optional(), system: z.string().optional() });

/** Systems, the activities that use them, and who gets their data, with whatever lies outside the EEA behind a border. */
export function drawDataMap(
  { activityViews, context: { catalogue } }: Register,
  { activityId, system }: z.infer<typeof mapFilterSchema>,
  t: Translator,
): Drawing {
  const wording = wordingFor(t, catalogue);
  const boxes = new Map<string, Box>();
  const arrows = new Map<string, Arrow>();
  const add = (kind: 'system' | 'recipient', term: string, stated?: string): string => {
    const entry = catalogue.find(kind, term);
    const id = digest(kind, entry?.id ?? term, stated ?? entry?.country);
    const country = stated ?? entry?.country;
    const subtitle = [t(`field.${kind}`), country && countryName(country, t.language)].filter(Boolean).join(' · ');
    const href = kind === 'system' ? `?${new URLSearchParams({ system: entry?.id ?? term })}` : null;
    const outside = Boolean(country && !inEea(country));
    boxes.set(id, plainBox(id, wording.term(kind, term), subtitle, { type: kind, href, outside }));
    return id;
  };

  for (const { activity, document, evidence } of activityViews) {
    const { id, name, status } = activity;
    if (status === 'retired' || id !== (activityId ?? id)) continue;
    const { record } = withProposals(document, activity.differences);
    const systems = (record.systems ?? []).map((one) => catalogue.resolve('system', one.system));
    if (system && !systems.includes(system)) continue;
    const marks: Box['marks'] = record.specialCategories?.length ? [{ tone: 'warn', label: 'Art. 9' }] : [];
    const subtitle = `${t('sheet.activity')} · ${t(`status.${status}`)}`;
    boxes.set(id, plainBox(id, name, subtitle, { look: 'accent', type: 'activity', href: `/register/${id}`, marks }));
    const join = (from: string, to: string, section: Section, entry: Entry, label: string = ''): void => {
      const observed = evidence.proposals.some(
        (one) => one.section === section && covers(section, entry, one.entry, catalogue),
      );
      const look = observed ? 'observed' : 'declared';
      arrows.set(`${from}.${to}`, { id: `${from}.${to}`, from, to, label, look, href: null });
    };
    for (const one of systems) join(add('system', one), id, 'systems', { system: one });
    for (const entry of record.recipients ?? [])
      if (!record.transfers?.some(({ recipient }) => recipient === entry.recipient))
        join(id, add('recipient', entry.recipient), 'recipients', entry);
    for (const entry of record.transfers ?? []) {
      const recipient = add('recipient', entry.recipient ?? countryName(entry.country, t.language), entry.country);
      const label = entry.mechanism ? labelOf('mechanism', entry.mechanism, t.language) : t('map.noMechanism');
      join(id, recipient, 'transfers', entry, label);
    }
  }
  return layOut([...boxes.values()], [...arrows.values()], t('map.outside'));
}
