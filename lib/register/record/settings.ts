import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { adequacySchema, SHIPPED_ADEQUACY } from './countries';
import { adequacyDocuments, SOLE, settingsDocuments } from './documents';

export const settingsSchema = z.strictObject({
  twoPeople: z.boolean().describe('Whoever submits a version may not approve it'),
  adequacy: adequacySchema,
});
export type Settings = z.infer<typeof settingsSchema>;

export async function loadSettings(db: Reader): Promise<Settings> {
  return {
    twoPeople: (await settingsDocuments.get(db, SOLE))?.body.twoPeople ?? false,
    adequacy: (await adequacyDocuments.get(db, SOLE))?.body ?? SHIPPED_ADEQUACY,
  };
}

export function changeSettings(
  store: Store,
  actor: Actor,
  { twoPeople, adequacy }: Partial<Settings>,
): Promise<Settings> {
  return store.transaction(async (tx) => {
    const changes = [
      ...(twoPeople === undefined ? [] : [settingsDocuments.change(SOLE, { twoPeople })]),
      ...(adequacy ? [adequacyDocuments.change(SOLE, adequacy)] : []),
    ];
    if (changes.length > 0) await recordAct(tx, actor, { action: 'settings.change', changes });
    return loadSettings(tx);
  });
}
