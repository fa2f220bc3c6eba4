import type { ActivityView } from '@/lib/register/activities/activity-view';
import type { Catalogue } from '@/lib/register/catalogues/catalogue';
import type { Proposal } from '@/lib/register/evidence/claims';
import { differences } from '@/lib/register/evidence/differences';
import { proposalInWords } from '@/lib/register/record/form';
import type { Section } from '@/lib/register/record/record';
import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

const WATCHED: Section[] = ['purposes', 'subjects', 'data', 'specialCategories', 'recipients', 'transfers'];

/** Measured against the approved version: a draft that has taken the evidence in is not the record yet. */
export function unapproved({ approved, alsoInForce, evidence }: ActivityView, catalogue: Catalogue): Proposal[] {
  if (!approved) return [];
  const watched = evidence.proposals.filter(({ section }) => WATCHED.includes(section));
  return [approved.body, ...alsoInForce].reduce((unsaid, version) => differences(version, unsaid, catalogue), watched);
}

export const recordDrift: Rule<'record-drift'> = {
  id: 'record-drift',
  kind: 'drift',
  severity: 'high',
  onActivity({ activityView, catalogue, inWords }) {
    const unsaid = unapproved(activityView, catalogue);
    const details = inWords((wording) => unsaid.map((one) => proposalInWords(one, wording)));
    return unsaid.length > 0 ? [aboutActivity(activityView, details)] : [];
  },
  texts: {
    name: ['Record differs from evidence', 'Eintrag weicht von Belegen ab'],
    headline: [
      'The systems do more than the approved record of {activity} says',
      'Die Systeme tun mehr, als der freigegebene Eintrag zu {activity} sagt',
    ],
    why: [
      'The record that the authority would get does not match the systems.',
      'Das Verzeichnis, das die Aufsichtsbehörde bekäme, stimmt nicht mit den Systemen überein.',
    ],
    touches: ['Art. 30(1) and Art. 5(2)', 'Art. 30 Abs. 1 und Art. 5 Abs. 2'],
    closes: [
      'Take the difference in or leave it out, and approve the new version.',
      'Die Abweichung übernehmen oder auslassen und die neue Fassung freigeben.',
    ],
  },
};
