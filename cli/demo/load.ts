import type { Store } from '@/db/store';
import { createKey } from '@/lib/auth/keys';
import { idsOf, required } from '@/lib/base/collections';
import { DAY_MS } from '@/lib/base/time';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';
import { decideFindings } from '@/lib/findings/decisions/decide';
import { findFindings } from '@/lib/findings/findings';
import { inLanguage, type Language } from '@/lib/language/languages';
import { translators } from '@/lib/language/translate';
import { identifyDataset } from '@/lib/lineage/identity';
import type { Story } from '@/lib/operation/demo-story';
import { catchUp } from '@/lib/projections/projector';
import { takeStep } from '@/lib/register/activities/lifecycle';
import { openCases } from './cases';
import { ROLE_NAMES } from './company';
import { AUDIENCE, LAST_NIGHT, PIPELINES, REPORTED } from './estate';
import { emitters } from './events';
import { addPeople } from './people';
import { describeCompany, draftActivities } from './register';

export interface Demo {
  events: number;
  password: string;
  emitterKey: string;
  story: Story;
}

const FIRST_DAY = 361;
const QUARTER = 90;

/** Lives through the company's year, so that the log, "as of" and the trail have each thing at its own time. */
async function liveThrough(
  store: Store,
  language: Language,
  now: number,
  goTo: (daysAgo: number) => void,
): Promise<Demo> {
  goTo(FIRST_DAY + 10);
  const { people, password } = await addPeople(store, (role) => inLanguage(ROLE_NAMES[role], language));
  const { dpo, owner, council } = people;
  await describeCompany(store, people);
  const drafts = await draftActivities(store, people, language);
  const idOf = (key: string): string => required(drafts.get(key), key).id;
  const run = await emitters(store, PIPELINES, now);

  goTo(FIRST_DAY - 1);
  let events = await run(FIRST_DAY + 6, FIRST_DAY);
  // Those with pipelines are approved at once, and the others in the course of the year.
  const waiting = [...drafts.keys()].filter((key) => !REPORTED.has(key) && key !== 'recruiting' && key !== 'draws');
  const approve = async (keys: Iterable<string>): Promise<void> => {
    for (const key of keys) await takeStep(store, dpo, idOf(key), 'approve', {});
  };
  await approve(REPORTED);
  await catchUp(store);

  for (let first = FIRST_DAY - 1; first > 1; first -= QUARTER) {
    const last = Math.max(2, first - QUARTER + 1);
    goTo(last - 1);
    events += await run(first, last);
    await approve(waiting.splice(0, 3));
    await catchUp(store);
    const t = translators[language];
    const failed = idsOf(await findFindings(store, { rule: ['run-failed'], status: ['open'] }, t));
    const reason = inLanguage(['The next run caught up.', 'Der nächste Lauf hat es nachgeholt.'], language);
    if (failed.length > 0)
      await decideFindings({ store, principal: council, t }, failed, { status: 'resolved', reason, expiresOn: null });
  }

  goTo(0);
  await takeStep(store, owner, idOf('recruiting'), 'submit', {});
  events += await run(1, 1, [...PIPELINES, ...LAST_NIGHT]);
  await catchUp(store);
  await openCases(store, dpo, language);
  const { key: emitterKey } = await createKey(store, COMMAND_LINE, { name: 'demo', role: 'emitter' });
  return {
    events,
    password,
    emitterKey,
    story: { activityId: idOf('newsletter'), datasetId: identifyDataset(AUDIENCE).id },
  };
}

export function loadDemo(store: Store, language: Language): Promise<Demo> {
  // Nothing else runs in this process yet, so its clock can be set back.
  const { now } = Date;
  const goTo = (daysAgo: number): void => {
    Date.now = () => now() - daysAgo * DAY_MS;
  };
  return liveThrough(store, language, now(), goTo).finally(() => {
    Date.now = now;
  });
}
