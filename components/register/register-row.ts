import { oncePer } from '@/lib/base/memo';
import type { Translator } from '@/lib/language/translate';
import type { Catalogue } from '@/lib/register/catalogue';
import type { Dossier } from '@/lib/register/dossier';
import { latestEdition } from '@/lib/register/edition';
import { MAIN_ENTITY } from '@/lib/register/entity';
import { formOf, lineText } from '@/lib/register/form';
import { needsOf } from '@/lib/register/overview';
import { labelOf } from '@/lib/register/vocabularies';
import type { RegisterRow } from './register-table';

/** All that the activity's form says, for searching. A dossier stays the same object until it changes. */
const textIn = oncePer((t: Translator) =>
  oncePer((catalogue: Catalogue) =>
    oncePer((dossier: Dossier): string => {
      const lines = Object.values(formOf(latestEdition(dossier, catalogue), t))
        .flat()
        .filter(({ field }) => field !== 'controller' && field !== 'role')
        .flatMap((row) => row.lines.map(lineText));
      return [...lines, ...dossier.activity.jobs.map(({ name }) => name)].join(' ').toLowerCase();
    }),
  ),
);

export function registerRow(dossier: Dossier, catalogue: Catalogue, now: number, t: Translator): RegisterRow {
  const { activity } = dossier;
  const bases = [...new Set(activity.purposes.flatMap(({ legalBasis }) => legalBasis ?? []))];
  const need = needsOf(activity, now);
  return {
    id: activity.id,
    name: activity.name,
    subtitle: [
      activity.reference,
      activity.department,
      activity.role === 'processor' && labelOf('role', 'processor', t.language),
    ]
      .filter(Boolean)
      .join(' · '),
    status: activity.status,
    bases: bases.map((basis) => labelOf('legalBasis', basis, t.language)),
    owner: activity.ownerName ?? '',
    jobs: activity.jobs.length,
    missing: activity.missing.map((item) => t(`item.${item}`)),
    drift: need.includes('drift'),
    facets: {
      status: [activity.status],
      need,
      basis: bases,
      entity: [activity.entityId ?? MAIN_ENTITY],
      role: [activity.role],
    },
    text: textIn(t)(catalogue)(dossier),
  };
}
