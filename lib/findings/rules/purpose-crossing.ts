import { groupBy, required } from '@/lib/base/collections';
import { oncePer } from '@/lib/base/memo';
import type { Catalogue } from '@/lib/register/catalogue';
import { showsPersonalData } from '@/lib/register/claims';
import type { Dossier } from '@/lib/register/dossier';
import { compatibilityId } from '../compatibility';
import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

const sharePurpose = (a: Dossier, b: Dossier): boolean =>
  a.activity.purposes.some(({ purpose }) => b.activity.purposes.some((other) => other.purpose === purpose));

/** A dossier stays the same object until its evidence or the catalogue changes. */
const personalUses = oncePer((catalogue: Catalogue) =>
  oncePer((dossier: Dossier) =>
    dossier.evidence.uses
      .filter(({ dataset }) => showsPersonalData(dataset, catalogue))
      .map(({ dataset, side }) => ({ dataset, side, dossier })),
  ),
);

/** One finding per pair of activities, because one note under Art. 6(4) answers for all their datasets. */
export const purposeCrossing: Rule<'purpose-crossing'> = {
  id: 'purpose-crossing',
  kind: 'drift',
  severity: 'medium',
  survey({ dossiers, catalogue, compatible, inWords }) {
    const personal = dossiers.flatMap(personalUses(catalogue));
    const writes = groupBy(
      personal.filter(({ side }) => side === 'output'),
      ({ dataset }) => dataset.id,
    );
    const crossings = personal
      .filter(({ side }) => side === 'input')
      .flatMap(({ dataset, dossier: reader }) =>
        (writes.get(dataset.id) ?? []).map(({ dossier: writer }) => ({ reader, writer, dataset })),
      )
      .filter(({ reader, writer }) => reader !== writer && !sharePurpose(reader, writer));
    return [
      ...groupBy(crossings, ({ reader, writer }) => compatibilityId(reader.activity.id, writer.activity.id)),
    ].flatMap(([pair, own]) => {
      const {
        reader,
        writer: { activity: source },
      } = required(own[0], 'crossing');
      const details = inWords(() => own.map(({ dataset }) => dataset.names[0]?.name ?? ''));
      const subject = { activityId: reader.activity.id, sourceActivityId: source.id };
      return compatible.has(pair) ? [] : { ...aboutActivity(reader, details), subject, source: source.name };
    });
  },
};
