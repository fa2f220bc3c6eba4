import { selectDocuments } from '@/db/queries/documents';
import { selectEvents, selectEventsOfRuns } from '@/db/queries/events';
import { selectExportedSizes } from '@/db/queries/exports';
import { selectFindingStates } from '@/db/queries/finding-states';
import { selectLatestOccurrences } from '@/db/queries/findings';
import type { ReadEntry } from '@/db/queries/log';
import { selectEntries } from '@/db/queries/log';
import { selectRuns } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { idsOf, pluck, required, sameJson, sortBy } from '@/lib/base/collections';
import { prover } from '@/lib/evidence/proofs';
import { decisionDocuments } from '@/lib/findings/decisions/decisions';
import { runKeyOf } from '@/lib/lineage/identity';
import { parseJson } from '@/lib/openlineage/json';
import { maskFacet } from '@/lib/openlineage/mask';
import { versionId } from '@/lib/register/activities/load-register';
import { attachmentDocuments, loadAttachments } from '@/lib/register/attachments/attachment';
import { bytesOf } from '@/lib/register/attachments/files';
import { versionDocuments } from '@/lib/register/record/documents';
import type { Order } from '../../request';
import type { RegisterDocument } from '../register/document';
import { PACK, type Proofs } from './format';

const OCCURRENCES = 20;
const EARLIER_EXPORTS = 1000;

/** The positions of what the document cites: events behind values, jobs and findings, and the audit events that approved and decided. */
async function citedPositions(db: Reader, { activities, otherFindings, edition }: RegisterDocument): Promise<number[]> {
  const findings = [...activities.flatMap(({ annex }) => annex?.findings ?? []), ...otherFindings].map(({ id }) => id);
  const runKeys = (await selectFindingStates(db, 'id', findings)).flatMap((one) => one.runKey ?? []);
  for (const id of findings)
    runKeys.push(...(await selectLatestOccurrences(db, id, OCCURRENCES)).map((one) => one.runKey));
  const runs = await selectRuns(db, runKeys);
  const keys = new Set(runKeys);
  const ofRuns = (await selectEventsOfRuns(db, pluck(runs, 'runId'))).filter(({ jobNamespace, jobName, runId }) =>
    keys.has(runKeyOf({ namespace: jobNamespace ?? '', name: jobName ?? '' }, runId ?? '')),
  );

  const editions = activities.flatMap((one) => one.editions);
  const named = [
    ...editions.flatMap(({ origins }) =>
      Object.values(origins).flatMap((origin) => ('events' in origin ? origin.events : [])),
    ),
    ...activities.flatMap(({ annex }) => annex?.jobs.map((job) => job.latest.eventId) ?? []),
  ];
  // An approval's entry holds more than the authority's edition shows.
  const versions =
    edition === 'full' ? editions.filter((one) => one.approval).map(({ id, version }) => versionId(id, version)) : [];
  const acts = [
    ...(await selectDocuments(db, versionDocuments.kind, { ids: versions })),
    ...(await selectDocuments(db, decisionDocuments.kind, { ids: findings })),
    ...(await selectDocuments(db, attachmentDocuments.kind, {
      ids: activities.flatMap(({ annex }) => idsOf(annex?.files ?? [])),
    })),
  ];
  const positions = pluck([...ofRuns, ...(await selectEvents(db, named)), ...acts], 'position');
  return sortBy(new Set(positions), (position) => position);
}

function holdsSecrets(bytes: Buffer): boolean {
  const event = parseJson(bytes);
  return !sameJson(maskFacet(event, ''), event);
}

function isCarried({ kind, bytes, erasure }: ReadEntry, { rawEvents, hiddenNamespaces }: Order): boolean {
  if (!bytes || erasure || hiddenNamespaces) return false;
  return kind === 'act' || (rawEvents === true && !holdsSecrets(bytes));
}

/** The files of an audit pack, but for the PDF. An entry that is left out is proved by its hash. */
export async function packFiles(
  db: Reader,
  document: RegisterDocument,
  order: Order,
  size: number,
): Promise<Record<string, Buffer>> {
  const tree = prover(db);
  const files: Record<string, Buffer> = {};
  const proofs: Proofs = { entries: [], earlier: [] };
  for (const position of await citedPositions(db, document)) {
    const entry = required((await selectEntries(db, [position]))[0], 'entry');
    const bytes = isCarried(entry, order) ? entry.bytes : null;
    const inclusion = await tree.inclusion(entry, size);
    proofs.entries.push({ ...inclusion, salt: bytes && inclusion.salt });
    if (bytes) files[PACK.entry(position)] = bytes;
  }
  // A file cannot be redacted, and one that was deleted since is known by its hash alone.
  const cited = new Set(
    order.hiddenNamespaces ? [] : document.activities.flatMap(({ annex }) => idsOf(annex?.files ?? [])),
  );
  for (const attachment of (await loadAttachments(db)).filter(({ id }) => cited.has(id)))
    files[PACK.attachment(attachment.id, attachment.fileName)] = await bytesOf(db, attachment);
  for (const first of await selectExportedSizes(db, EARLIER_EXPORTS))
    proofs.earlier.push(await tree.consistency(first, size));
  return { ...files, [PACK.proofs]: Buffer.from(JSON.stringify(proofs, null, 1)) };
}
