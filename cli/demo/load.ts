import { randomBytes } from 'node:crypto';
import type { Store } from '@/db/store';
import { createKey } from '@/lib/auth/keys';
import { hashPassword } from '@/lib/auth/password';
import { PERSON_ROLES, type Principal, type Role } from '@/lib/auth/permissions';
import { addUser } from '@/lib/auth/users';
import { groupBy, indexBy, required } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';
import { ingestQueue } from '@/lib/ingest/queue';
import { openCases } from './cases';
import { eventsOf } from './events';
import { PIPELINES } from './pipelines';
import { startRegister } from './register';

interface SignIn {
  role: Role;
  email: string;
  password: string;
  principal: Principal;
}

async function addPerson(store: Store, role: (typeof PERSON_ROLES)[number]): Promise<SignIn> {
  const email = `${role}@example.com`;
  const password = randomBytes(9).toString('hex');
  const hash = await hashPassword(password);
  const user = await store.transaction((tx) =>
    addUser(tx, COMMAND_LINE, { name: `Demo ${role === 'dpo' ? 'DPO' : role}`, email, roles: [role] }, hash),
  );
  return { role, email, password, principal: { ...user, namespaces: null } };
}

export async function loadDemo(store: Store): Promise<{ events: number; signIns: SignIn[]; emitterKey: string }> {
  const signIns = await Promise.all(PERSON_ROLES.map((role) => addPerson(store, role)));
  const submit = ingestQueue(store);
  let events = 0;
  for (const [tool, pipelines] of groupBy(PIPELINES, (pipeline) => pipeline.tool)) {
    const sender = await createKey(store, COMMAND_LINE, { name: tool.toLowerCase(), role: 'emitter' });
    const outcomes = await submit(
      pipelines.flatMap((pipeline) => eventsOf(pipeline, Date.now())).map((content) => ({ sender, content })),
    );
    const refusal = outcomes.find((outcome) => outcome instanceof HttpError);
    if (refusal) throw refusal;
    events += outcomes.length;
  }
  const byRole = indexBy(signIns, ({ role }) => role);
  const person = (wanted: Role): Principal => required(byRole.get(wanted), wanted).principal;
  await startRegister(store, person('dpo'), person('owner'));
  await openCases(store, person('dpo'));
  const { key: emitterKey } = await createKey(store, COMMAND_LINE, { name: 'your emitter', role: 'emitter' });
  return { events, signIns, emitterKey };
}
