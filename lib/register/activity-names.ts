import { byId, isPresent, sortBy, sortedSet } from '@/lib/base/collections';
import { remembered } from '@/lib/base/remembered';
import { type ActivityStatus, activityDocuments } from './documents';
import { unwrittenDraft } from './dossier';
import { loadEstate } from './estate';

export interface ActivityName {
  id: string;
  name: string;
  status: ActivityStatus;
  ownerId: string | null;
}

/** Enough to link to or choose any activity, without working out its evidence. */
export const activityNames = remembered(async (db): Promise<Map<string, ActivityName>> => {
  const stored = byId(await activityDocuments.all(db));
  const { footprints } = await loadEstate(db);
  const names = sortedSet([...stored.keys(), ...footprints.keys()].filter(isPresent)).flatMap((id) => {
    const { record, status, mergedInto } = stored.get(id)?.body ?? unwrittenDraft(id, footprints.get(id) ?? []);
    return mergedInto ? [] : { id, name: record.name, status, ownerId: record.ownerId };
  });
  return byId(sortBy(names, ({ name }) => name.toLowerCase()));
});
