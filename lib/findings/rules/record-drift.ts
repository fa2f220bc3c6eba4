import type { Catalogue } from '@/lib/register/catalogue';
import type { Proposal } from '@/lib/register/claims';
import type { Dossier } from '@/lib/register/dossier';
import { differences } from '@/lib/register/evidence-overlay';
import { proposalInWords } from '@/lib/register/form';
import type { ActivityRecord, Section } from '@/lib/register/record';
import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

const WATCHED: Section[] = ['purposes', 'subjects', 'data', 'specialCategories', 'recipients', 'transfers'];

/** A period in words cannot be compared with the evidence's. One that is a plain duration can be contradicted. */
function contradictsRetention({ section, entry }: Proposal, record: ActivityRecord, catalogue: Catalogue): boolean {
  const isDuration = (period: unknown): boolean =>
    /^P\d/.test(catalogue.find('retention', String(period))?.period ?? String(period));
  return (
    section === 'retention' &&
    isDuration(entry.period) &&
    (record.retention ?? []).some(
      ({ period, category }) => isDuration(period) && (!category || !entry.category || category === entry.category),
    )
  );
}

/** Measured against the approved version: a draft that has taken the evidence in is not the record yet. */
export function unapproved({ approved, evidence }: Dossier, catalogue: Catalogue): Proposal[] {
  if (!approved) return [];
  return differences(approved.body, evidence.proposals, catalogue).filter(
    (one) => WATCHED.includes(one.section) || contradictsRetention(one, approved.body.record, catalogue),
  );
}

export const recordDrift: Rule<'record-drift'> = {
  id: 'record-drift',
  kind: 'drift',
  severity: 'high',
  survey: ({ dossiers, catalogue, inWords }) =>
    dossiers.flatMap((dossier) => {
      const unsaid = unapproved(dossier, catalogue);
      return unsaid.length > 0
        ? aboutActivity(
            dossier,
            inWords((wording) => unsaid.map((one) => proposalInWords(one, wording))),
          )
        : [];
    }),
};
