import { readValue, writeValue } from '@/db/queries/installation';
import { logSize } from '@/db/queries/log';
import { replaceListings } from '@/db/queries/views';
import type { Store } from '@/db/store';
import { currentFindings } from '@/lib/findings/findings';
import { translators } from '@/lib/language/translate';
import { loadRegister } from '@/lib/register/load-register';

const FRESH_MS = 10 * 60_000;

/** Copies activities and findings to where the SQL views read them, if the log has grown or some time has passed. */
export async function publishViews(store: Store): Promise<void> {
  const state = `${await logSize(store)} ${Math.floor(Date.now() / FRESH_MS)}`;
  if ((await readValue(store, 'views')) === state || (await readValue(store, 'rebuild'))) return;
  const findings = await currentFindings(store, translators.en);
  const activities = (await loadRegister(store)).dossiers.map(({ activity }) => ({
    ...activity,
    owner: activity.ownerName,
    purposes: JSON.stringify(activity.purposes.map(({ purpose, legalBasis }) => ({ purpose, legalBasis }))),
    missing: activity.missing.join(),
    jobs: activity.jobs.length,
  }));
  await store.transaction(async (tx) => {
    await replaceListings(tx, activities, findings);
    await writeValue(tx, 'views', state);
  });
}
