import type { Reader } from '@/db/store';
import { listUsers } from '@/lib/auth/users';
import { indexBy, sameJson } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import type { Actor, Change } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import { declaredBy } from '../activities/edit';
import { assembleRegister } from '../activities/load-register';
import type { EntityValues } from '../catalogues/entity';
import { activityDocuments } from '../record/documents';
import { wordingFor } from '../record/wording';
import type { Bundle } from './bundle';
import type { Choices } from './choices';
import { sourceDocuments } from './documents';
import { knownActivities, matchAll } from './match';
import { type Planned, planActivity } from './plan-activity';
import { planEntities } from './plan-entities';
import { planTerms, type TermPlan } from './plan-terms';
import { withReferences } from './references';

export interface Plan {
  activities: (Planned & { id: string })[];
  absent: { id: string; name: string }[];
  alike: TermPlan['alike'];
  organisation: EntityValues | null;
  changes: Change[];
}

export async function planImport(
  db: Reader,
  actor: Actor,
  bundle: Bundle,
  choices: Choices & { preview?: boolean },
  t: Translator,
): Promise<Plan> {
  const { activityViews, context: present } = await assembleRegister(db);
  const users = await listUsers(db);
  const corrections = indexBy(choices.corrections ?? [], ({ place }) => place);
  const places = new Set(bundle.activities.map(({ place }) => place));
  if ([...corrections.keys()].some((place) => !places.has(place)))
    throw new HttpError(400, 'refusal.reference', { field: 'corrections.place' });
  const wanted = bundle.activities.filter(({ place }) => !corrections.get(place)?.leaveOut);
  const held = activityViews.map(({ document }) => document.record);
  const terms = planTerms({ ...bundle, activities: wanted }, present.catalogue, held, choices, t);
  const entities = planEntities(bundle, present.entities, choices.organisation as EntityValues | undefined, {
    by: actor.name,
    at: isoTime(Date.now()),
  });
  const { catalogue } = terms;
  const incoming = bundle.activities.map((one) => withReferences(one, { users, entities, catalogue }, t));
  const known = await knownActivities(db, activityViews);
  const { matches, absent } = matchAll(
    incoming.filter(({ place }) => !corrections.get(place)?.asNew),
    known,
  );
  const planning = {
    context: { ...present, catalogue, entities: entities.entities },
    users,
    declared: declaredBy(actor),
    wording: wordingFor(t, catalogue),
    headings: bundle.headings,
    overwrite: choices.overwrite,
    preview: choices.preview ?? false,
  };
  const fileId = [...matches.values()].find(({ known }) => known.source)?.known.source?.fileId ?? randomId();
  const taken = new Set(known.map(({ id }) => id));
  const changes = [...terms.changes, ...entities.changes];
  const sources: Change[] = [];
  const activities = incoming.map((imported) => {
    const match = matches.get(imported);
    const { planned, document, said } = planActivity(imported, match, corrections.get(imported.place), planning);
    const id = match?.known.id ?? (imported.id && !taken.has(imported.id) ? imported.id : randomId());
    taken.add(id);
    if (planned.leftOut) return { ...planned, id };
    if (planned.outcome === 'create' || planned.outcome === 'update')
      changes.push(activityDocuments.change(id, document));
    const headings = [...new Set([...(match?.known.source?.headings ?? []), ...bundle.headings])];
    if (said && !sameJson(said, match?.known.source?.record))
      sources.push(sourceDocuments.change(id, { record: said, headings, fileId }));
    return { ...planned, id: document.mergedInto ?? id };
  });
  return {
    activities,
    absent: absent.map(({ id, document }) => ({ id, name: document.record.name })),
    alike: terms.alike,
    organisation: entities.offer,
    changes: changes.length > 0 ? [...changes, ...sources] : [],
  };
}
