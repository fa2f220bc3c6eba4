import type { Reader } from '@/db/store';
import { byId, groupBy, pluck } from '@/lib/base/collections';
import type { ActivityView } from '../activities/activity-view';
import { MAIN_ENTITY } from '../catalogues/entity';
import { termKey } from '../catalogues/term-key';
import { type ActivityDocument, activityDocuments } from '../record/documents';
import type { ActivityRecord } from '../record/record';
import { type Source, sourceDocuments } from './documents';

/** An activity that a file's may be. */
export interface Known {
  id: string;
  document: ActivityDocument;
  /** Undefined once another activity has taken its place. */
  view?: ActivityView;
  source?: Source;
}

export interface Incoming {
  id: string | null;
  record: Partial<ActivityRecord>;
}

export async function knownActivities(db: Reader, activityViews: ActivityView[]): Promise<Known[]> {
  const sources = byId(await sourceDocuments.all(db));
  const mergedAway = (await activityDocuments.all(db)).filter(({ body }) => body.mergedInto);
  const known: Known[] = [
    ...activityViews.map((view) => ({ id: view.activity.id, document: view.document, view })),
    ...mergedAway.map(({ id, body }) => ({ id, document: body })),
  ];
  for (const one of known) {
    one.source = sources.get(one.id)?.body;
    if (one.source || !one.document.importKey) continue;
    // Release 0.1.0 kept no source. It imported all or nothing, so its last import is what the file said.
    const last = (await activityDocuments.history(db, one.id)).findLast(({ action }) => action === 'register.import');
    one.source = last && { record: last.body.record, headings: [], fileId: '0.1.0' };
  }
  return known;
}

type Trait = (record: Partial<ActivityRecord>) => string;

const plain = (text: string | null | undefined): string => termKey('system', text ?? '');
const name: Trait = (record) => plain(record.name);
const department: Trait = (record) => plain(record.department);
const reference: Trait = (record) => record.reference ?? '';
const purposes: Trait = (record) => [...new Set(pluck(record.purposes ?? [], 'purpose').map(plain))].sort().join();
const role: Trait = (record) => record.role ?? 'controller';

export interface Match {
  known: Known;
  /** Its name or its department has changed. */
  unsure: boolean;
}

/** A name and a department identify an activity. A running number only tells two namesakes apart. */
export function matchAll<One extends Incoming>(
  incoming: One[],
  all: Known[],
): { matches: Map<One, Match>; absent: Known[] } {
  const matches = new Map<One, Match>();
  const free = new Set(all);
  const take = (one: One, known: Known | undefined, unsure: boolean): unknown =>
    known && !matches.has(one) && free.delete(known) && matches.set(one, { known, unsure });
  const pass = (traits: Trait[], unsure: boolean, fits: (one: One, known: Known) => boolean = () => true): void => {
    const keyOf: Trait = (record) => JSON.stringify(traits.map((trait) => trait(record)));
    const keyed = [...free].flatMap((known) =>
      [...new Set([known.source?.record ?? known.document.record, known.document.record].map(keyOf))].map((key) => ({
        key,
        known,
      })),
    );
    const candidates = groupBy(keyed, ({ key }) => key);
    for (const [key, same] of groupBy(
      incoming.filter((one) => !matches.has(one)),
      ({ record }) => keyOf(record),
    )) {
      const open = new Set(pluck(candidates.get(key) ?? [], 'known'));
      for (const one of unsure && same.length > 1 ? [] : same) {
        const { entityId } = one.record;
        for (const known of open) {
          if (entityId && entityId !== (known.document.record.entityId ?? MAIN_ENTITY)) continue;
          if (!fits(one, known) || !take(one, known, unsure)) continue;
          open.delete(known);
          break;
        }
      }
    }
  };
  const ids = byId(all);
  for (const one of incoming) take(one, ids.get(one.id ?? ''), false);
  for (const more of [[role, purposes, reference], [role, purposes], [role, reference], []])
    pass([name, department, ...more], false);
  pass([name], false, ({ record }, { document }) => !record.department || !document.record.department);
  // Only a later version of the same file can rename or move an activity. Another department's file has its own.
  const files = new Set([...matches.values()].map(({ known }) => known.source?.fileId));
  const wasInFile = ({ source }: Known): boolean => source !== undefined && files.has(source.fileId);
  pass([name], true, (_, known) => wasInFile(known));
  pass([purposes, department], true, ({ record }, known) => purposes(record) !== '' && wasInFile(known));
  return {
    matches,
    absent: [...free].filter((known) => wasInFile(known) && known.view && known.document.status !== 'retired'),
  };
}
