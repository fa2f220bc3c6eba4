import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { may, type Principal } from '@/lib/auth/permissions';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { adequacySchema, SHIPPED_ADEQUACY } from './countries';
import { adequacyDocuments, SOLE, settingsDocuments } from './documents';

export const settingsSchema = z.strictObject({
  twoPeople: z.boolean().describe('Whoever submits a version may not approve it'),
  managementApproves: z.boolean().describe('The DPO advises, and may not approve'),
  adequacy: adequacySchema,
});
export type Settings = z.infer<typeof settingsSchema>;

export async function loadSettings(db: Reader): Promise<Settings> {
  return {
    ...((await settingsDocuments.get(db, SOLE))?.body ?? { twoPeople: false, managementApproves: false }),
    adequacy: (await adequacyDocuments.get(db, SOLE))?.body ?? SHIPPED_ADEQUACY,
  };
}

/** Art. 38(6): whoever checks the processing should not be the one who decides on it. */
export async function mayApprove(db: Reader, principal: Principal): Promise<boolean> {
  return may(principal, (await loadSettings(db)).managementApproves ? 'register:decide' : 'register:approve');
}

export function changeSettings(
  store: Store,
  actor: Actor,
  { adequacy, ...rules }: Partial<Settings>,
): Promise<Settings> {
  return store.transaction(async (tx) => {
    const { twoPeople, managementApproves } = { ...(await loadSettings(tx)), ...rules };
    const changes = [
      ...(Object.keys(rules).length > 0 ? [settingsDocuments.change(SOLE, { twoPeople, managementApproves })] : []),
      ...(adequacy ? [adequacyDocuments.change(SOLE, adequacy)] : []),
    ];
    if (changes.length > 0) await recordAct(tx, actor, { action: 'settings.change', changes });
    return loadSettings(tx);
  });
}
