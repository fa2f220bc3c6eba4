import { deleteAttachmentFile } from '@/db/queries/attachments';
import { selectRevisions } from '@/db/queries/documents';
import { selectEntries } from '@/db/queries/log';
import type { Store } from '@/db/store';
import { idsOf, pluck, sortedSet } from '@/lib/base/collections';
import { found, HttpError } from '@/lib/base/http-error';
import { textMatcher } from '@/lib/base/text-matcher';
import { caseDocuments, markDocuments, type StoredCase } from '@/lib/cases/case';
import { today } from '@/lib/cases/input';
import { type Actor, SYSTEM } from '@/lib/evidence/audit-events';
import { parseAuditEvent } from '@/lib/evidence/verify-entries';
import { listExports } from '@/lib/export/exports';
import { withdrawIn } from '@/lib/export/withdrawal';
import { applyErasure, scrub } from './apply';
import { keepJournal } from './journal';
import { maskText } from './mask';

/** The fields in which people write freely. */
const WRITTEN = /^(description|consequences|measures|decisionReason|delayReason|reason|title|fileName|note)$/;

/**
 * Takes the requester's name out of this case's entries alone, since a namesake may have another. Its files go too, and
 * its letters are withdrawn. The log's hashes stay, so every proof still verifies.
 */
export async function forgetRequester(store: Store, actor: Actor, id: string): Promise<void> {
  await store.transaction(async (tx) => {
    const held = found(await caseDocuments.get(tx, id), 'notFound.case').body;
    if (!held.closing) throw new HttpError(409, 'refusal.case-open');
    if (held.forgotten) return;
    const names = sortedSet(pluck(pluck(await caseDocuments.history(tx, id), 'body'), 'requester'));
    // A requester is often entered with an address, and mentioned by a part of the name.
    const parts = names.flatMap((name) => [name, ...name.split(/[\s,;<>()]+/)]).filter(({ length }) => length > 2);
    const matchers = parts.map((part) => textMatcher(part));
    const without = (value: unknown): string =>
      JSON.stringify(value, (key, part) => {
        if (key === 'requester') return null;
        return WRITTEN.test(key) && typeof part === 'string'
          ? matchers.reduce((text, one) => maskText(one, text), part)
          : part;
      });
    const revisions = [
      ...(await selectRevisions(tx, caseDocuments.kind, id)),
      ...(await selectRevisions(tx, markDocuments.kind, id)),
    ];
    const entries = (await selectEntries(tx, pluck(revisions, 'position'))).flatMap(({ position, bytes }) => {
      const outline = bytes && without(parseAuditEvent(bytes));
      return outline && outline !== bytes?.toString() ? { position, outline } : [];
    });
    const forgotten: StoredCase = { ...JSON.parse(without(held)), forgotten: true };
    await applyErasure(tx, actor, 'Art. 5(1)(e)', { entries, changes: [caseDocuments.change(id, forgotten)] });
    for (const file of held.files) await deleteAttachmentFile(tx, file.id);
    const made = (await listExports(tx)).filter(({ caseId, status }) => caseId === id && status === 'ready');
    for (const exportId of idsOf(made)) await withdrawIn(tx, actor, exportId);
  });
  await keepJournal(store);
  await scrub(store, 20);
}

/** A breach has no requester, and Art. 33(5) sets its documents no end. */
export async function forgetDueRequesters(store: Store): Promise<void> {
  for (const { id, body } of await caseDocuments.all(store))
    if (body.kind !== 'breach' && !body.forgotten && body.closing && body.closing.keepUntil < today())
      await forgetRequester(store, SYSTEM, id);
}
