import { selectOutlines } from '@/db/queries/activities';
import type { Reader } from '@/db/store';
import { groupBy, pluck, required } from '@/lib/base/collections';
import { translators } from '@/lib/language/translate';
import type { Catalogue } from '../catalogues/catalogue';
import { loadCatalogue } from '../catalogues/context';
import { covers, withProposals } from '../evidence/differences';
import type { DatasetUse } from '../evidence/evidence';
import { systemFinder } from '../evidence/proposals';
import { onwardTransfers } from '../record/chain';
import type { Entry, EntryOf, Section } from '../record/record';
import type { Activity } from './activity';
import type { ActivityView } from './activity-view';

/** What the data map needs of an activity, in no language. The projector stores it. */
export interface Outline extends Pick<Activity, 'id' | 'name' | 'department' | 'status'> {
  special: boolean;
  /** With no sides where no event shows one. */
  systems: { system: string; sides: DatasetUse['side'][] }[];
  recipients: { recipient: string; observed: boolean }[];
  transfers: (Omit<EntryOf<'transfers'>, 'detail'> & { observed: boolean })[];
}

export function outlineOf({ activity, document, evidence }: ActivityView, catalogue: Catalogue): Outline {
  const { id, name, department, status, approved, differences } = activity;
  const { record } = withProposals(document, differences);
  const isSeen = (section: Section, entry: Entry): boolean =>
    evidence.proposals.some((one) => one.section === section && covers(section, entry, one.entry, catalogue));
  const systemOf = systemFinder(catalogue);
  const uses = groupBy(
    evidence.uses,
    ({ dataset: { names } }) => systemOf(names)?.id ?? required(names[0], 'name').namespace,
  );
  const onward = onwardTransfers(record, catalogue, translators.en);
  return {
    id,
    name,
    department,
    status: approved ? 'approved' : status,
    special: Boolean(record.specialCategories?.length),
    systems: (record.systems ?? [])
      .map((entry) => catalogue.resolve('system', entry.system))
      .map((system) => ({ system, sides: [...new Set(pluck(uses.get(system) ?? [], 'side'))] })),
    recipients: (record.recipients ?? [])
      .filter((entry) => !record.transfers?.some(({ recipient }) => recipient === entry.recipient))
      .map((entry) => ({ recipient: entry.recipient, observed: isSeen('recipients', entry) })),
    transfers: [...(record.transfers ?? []), ...onward].map(({ country, recipient, mechanism }) => ({
      country,
      recipient,
      mechanism,
      observed: isSeen('transfers', { country, recipient }),
    })),
  };
}

export interface Outlines {
  /** Of the activities that are not retired, in the register's order. */
  outlines: Outline[];
  catalogue: Catalogue;
}

export async function loadOutlines(db: Reader): Promise<Outlines> {
  return { outlines: await selectOutlines(db), catalogue: await loadCatalogue(db) };
}
