import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { digest } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { tagMappingDocuments } from '@/lib/lineage/naming/rules';
import { isLegalBasis, LEGAL_BASES, readLegalBasis } from '@/lib/openlineage/legal-basis';
import { storable } from '@/lib/openlineage/text';
import { mappingKey, type TagMapping } from '@/lib/openlineage/vocabulary/meaning';
import { TOPICS, topicOf } from '@/lib/openlineage/vocabulary/topics';
import { statedBy } from '@/lib/register/catalogues/context';
import { changeAndRebuild } from './rebuild';

const text = z.string().trim().min(1).max(5000);

export const tagMappingSchema = z.strictObject({
  key: text.describe('Case and punctuation do not count'),
  value: z.string().trim().max(5000).nullable().default(null).describe('Null for every value of the key'),
  means: z.enum([...TOPICS, 'nothing']),
  as: text.nullable().default(null).describe('The value for the record. Null keeps the one sent.'),
});
export const listedTagMappingSchema = tagMappingSchema.extend({ id: z.string(), by: z.string(), at: z.string() });
export type ListedTagMapping = z.infer<typeof listedTagMappingSchema>;

export async function listTagMappings(db: Reader): Promise<ListedTagMapping[]> {
  return (await tagMappingDocuments.all(db)).map((one) => ({ ...one.body, id: one.id, ...statedBy(one) }));
}

/** A run is filed under its purpose and basis as it comes in. Every other tag is read when it is needed. */
const bearsOnRuns = (mapping: TagMapping | undefined): boolean =>
  mapping !== undefined &&
  [mapping.means, topicOf(mapping.key)].some((one) => one === 'purpose' || one === 'legal_basis');

function change(store: Store, actor: Actor, id: string, mapping: TagMapping | null): Promise<boolean> {
  return changeAndRebuild(store, async (tx) => {
    const held = await tagMappingDocuments.get(tx, id);
    if (!mapping) found(held, 'notFound.rule');
    await recordAct(tx, actor, {
      action: mapping ? 'catalogue.map-tag' : 'catalogue.unmap-tag',
      changes: [tagMappingDocuments.change(id, mapping)],
    });
    return bearsOnRuns(held?.body) || bearsOnRuns(mapping ?? undefined);
  });
}

/** It holds for past and future events. */
export async function mapTag(
  store: Store,
  actor: Actor,
  given: TagMapping,
): Promise<{ id: string; rebuilding: boolean }> {
  if (given.means === 'legal_basis' && given.as && !isLegalBasis(readLegalBasis(given.as)))
    throw new HttpError(400, 'refusal.choice', { field: 'as', value: given.as, allowed: LEGAL_BASES.join(', ') });
  const mapping = {
    ...given,
    key: storable(given.key),
    value: given.value && storable(given.value),
    as: given.as && storable(given.as),
  };
  const id = digest(mappingKey(mapping.key, mapping.value));
  return { id, rebuilding: await change(store, actor, id, mapping) };
}

export async function unmapTag(store: Store, actor: Actor, id: string): Promise<{ id: string; rebuilding: boolean }> {
  return { id, rebuilding: await change(store, actor, id, null) };
}
