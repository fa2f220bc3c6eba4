import { selectActivityNames } from '@/db/queries/activities';
import type { Reader } from '@/db/store';
import { byId } from '@/lib/base/collections';
import type { Activity } from './activity';

export type ActivityName = Pick<Activity, 'id' | 'name' | 'status' | 'ownerId'> & { approved: boolean };

/** Enough to link to or choose any activity, without working out its evidence. */
export async function activityNames(db: Reader, ids?: string[]): Promise<Map<string, ActivityName>> {
  return byId(await selectActivityNames(db, ids));
}
