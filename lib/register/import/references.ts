import type { User } from '@/lib/auth/users';
import type { Translator } from '@/lib/language/translate';
import type { Catalogue } from '../catalogues/catalogue';
import type { Doubt, ImportedActivity } from './bundle';
import { type EntityPlan, isSameName } from './plan-entities';

export interface References {
  users: User[];
  entities: EntityPlan;
  catalogue: Catalogue;
}

/** The activity with its owner and its legal entity looked up. What finds no place here is kept as a note. */
export function withReferences(
  imported: ImportedActivity,
  { users, entities, catalogue }: References,
  t: Translator,
): ImportedActivity {
  const { owner, entity, processors } = imported;
  const record = { ...imported.record };
  const notes = record.notes ? [record.notes] : [];
  const doubts: Doubt[] = [...imported.doubts];
  const [user, namesake] = users.filter(
    ({ name, email }) => owner && (name === owner || email === owner.toLowerCase()),
  );
  if (user && !namesake) record.ownerId = user.id;
  else if (owner) notes.push(`${t('field.owner')}: ${owner}`);
  const named = entities.entities.find(({ name }) => entity && isSameName(name, entity));
  if (record.entityId !== undefined) record.entityId = entities.idOf(record.entityId);
  else if (named) record.entityId = named.id;
  else if (entity) {
    notes.push(`${t('field.entity')}: ${entity}`);
    doubts.push({ field: 'controller', text: t('doubt.entity', { name: entity }) });
  }
  for (const { name, contract, contractSignedOn } of processors) {
    const listed = catalogue.find('recipient', name);
    const sameDate = !contractSignedOn || contractSignedOn === listed?.contractSignedOn;
    if (listed?.recipientType === 'processor' && sameDate && (!contract || contract === listed.contract)) continue;
    const said = [contract, contractSignedOn && t.date(contractSignedOn)].filter(Boolean).join(', ');
    notes.push(`${t('target.processors')}: ${name}${said && ` (${t('field.contract')}: ${said})`}`);
    if (!sameDate || listed?.recipientType !== 'processor')
      doubts.push({ field: 'recipients', text: t('doubt.listedOtherwise', { name }) });
  }
  return {
    ...imported,
    doubts,
    record: notes.length > 0 ? { ...record, notes: [...new Set(notes)].join('\n') } : record,
  };
}
