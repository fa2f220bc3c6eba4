import type { Change } from '@/lib/evidence/audit-events';
import type { OpenActivity } from '../activities/load-register';
import { entryChange, valuesOfEntry } from './entry-change';

/**
 * Release 0.1.0 let an entry be removed while a version in force named it. A draft made from that version would show
 * the entry's id, so the version's own copy comes back.
 */
export function revivedTerms({ approved, context }: OpenActivity): Change[] {
  return (approved?.body.terms ?? [])
    .filter(({ kind, id }) => !context.catalogue.find(kind, id))
    .map((entry) => entryChange(entry.kind, entry.id, valuesOfEntry(entry)));
}
