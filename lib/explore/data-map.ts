import { z } from 'zod';
import { groupBy, idsOf, required, sortBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Translator } from '@/lib/language/translate';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import type { Register } from '@/lib/register/activities/load-register';
import { covers, withProposals } from '@/lib/register/evidence/differences';
import { systemFinder } from '@/lib/register/evidence/proposals';
import { onwardTransfers } from '@/lib/register/record/chain';
import { countryName, inEea } from '@/lib/register/record/countries';
import type { Entry, Section } from '@/lib/register/record/record';
import { labelOf } from '@/lib/register/record/vocabularies';
import { wordingFor } from '@/lib/register/record/wording';
import { type Arrow, type Box, type Drawing, plainBox, type Sketch } from './drawing';
import { type Fold, folded } from './folding';
import { layOut } from './layout';

export const mapFilterSchema = z.object({
  activityId: z.string().optional(),
  system: z.string().optional(),
  department: z.string().optional().describe('A hyphen stands for none'),
  unfold: z
    .string()
    .optional()
    .describe('The columns, by their digits, in which systems and recipients are not grouped'),
  first: z.string().optional().describe('Only activities whose name sorts from here'),
  last: z.string().optional().describe('up to here'),
});
export type MapFilter = z.infer<typeof mapFilterSchema>;

const RANK = { source: 0, activity: 1, target: 2, outside: 3 };
/** More boxes in one column are folded. */
const MOST = 12;

export const mapQuery = (filter: MapFilter): string =>
  `?${new URLSearchParams(Object.entries(filter).filter(([, value]) => value))}`;

const departmentOf = ({ activity }: ActivityView): string => activity.department ?? '-';

function chosen({ activityViews, context }: Register, filter: MapFilter): ActivityView[] {
  const { activityId, system, department, first, last } = filter;
  const fits = (view: ActivityView): boolean => {
    const { id, name, status, differences } = view.activity;
    const { systems } = withProposals(view.document, differences).record;
    return (
      status !== 'retired' &&
      id === (activityId ?? id) &&
      departmentOf(view) === (department ?? departmentOf(view)) &&
      name >= (first ?? name) &&
      name <= (last ?? name) &&
      (!system || (systems ?? []).some((one) => context.catalogue.resolve('system', one.system) === system))
    );
  };
  return sortBy(activityViews.filter(fits), ({ activity }) => activity.name);
}

/** What activities read, the activities, what they write and who gets their data, and what lies outside the EEA. */
export function sketchDataMap(register: Register, filter: MapFilter, t: Translator): Sketch {
  const { catalogue } = register.context;
  const wording = wordingFor(t, catalogue);
  const systemOf = systemFinder(catalogue);
  const boxes = new Map<string, Box>();
  const arrows = new Map<string, Arrow>();
  const add = (kind: 'system' | 'recipient', term: string, inside: number, stated?: string): string => {
    const entry = catalogue.find(kind, term);
    // A system is where whoever runs it is.
    const country =
      stated ?? entry?.country ?? (entry?.recipient && catalogue.loose.find('recipient', entry.recipient)?.country);
    const outside = Boolean(country && !inEea(country));
    const rank = outside ? RANK.outside : inside;
    const id = digest(kind, entry?.id ?? term, country, rank);
    const subtitle = [t(`field.${kind}`), country && countryName(country, t.language)].filter(Boolean).join(' · ');
    const href = kind === 'system' ? mapQuery({ system: entry?.id ?? term }) : null;
    const type = entry?.recipientType === 'internal' ? 'internal' : kind;
    boxes.set(id, plainBox(id, wording.term(kind, term), subtitle, { type, href, outside, rank }));
    return id;
  };

  for (const { activity, document, evidence } of chosen(register, filter)) {
    const { id, name, status } = activity;
    const { record } = withProposals(document, activity.differences);
    const marks: Box['marks'] = record.specialCategories?.length ? [{ tone: 'warn', label: 'Art. 9' }] : [];
    const subtitle = `${t('sheet.activity')} · ${t(`status.${activity.approved ? 'approved' : status}`)}`;
    const href = `/register/${id}`;
    boxes.set(id, plainBox(id, name, subtitle, { look: 'accent', type: 'activity', href, marks, rank: RANK.activity }));
    const join = (from: string, to: string, observed: boolean, more: Partial<Arrow> = {}): void => {
      const look = observed ? 'observed' : 'declared';
      arrows.set(`${from}.${to}`, { id: `${from}.${to}`, from, to, label: '', look, href: null, ...more });
    };
    const isSeen = (section: Section, entry: Entry): boolean =>
      evidence.proposals.some((one) => one.section === section && covers(section, entry, one.entry, catalogue));

    const uses = groupBy(
      evidence.uses,
      ({ dataset: { names } }) => systemOf(names)?.id ?? required(names[0], 'name').namespace,
    );
    for (const entry of record.systems ?? []) {
      const system = catalogue.resolve('system', entry.system);
      const sides = new Set(uses.get(system)?.map(({ side }) => side));
      if (sides.has('input')) join(add('system', system, RANK.source), id, true);
      if (sides.has('output')) join(id, add('system', system, RANK.target), true);
      if (sides.size === 0) join(add('system', system, RANK.source), id, false, { undirected: true });
    }
    for (const entry of record.recipients ?? [])
      if (!record.transfers?.some(({ recipient }) => recipient === entry.recipient))
        join(id, add('recipient', entry.recipient, RANK.target), isSeen('recipients', entry));
    for (const entry of [...(record.transfers ?? []), ...onwardTransfers(record, catalogue, t)]) {
      const { country, recipient, mechanism } = entry;
      const target = add('recipient', recipient ?? countryName(country, t.language), RANK.target, country);
      const label = mechanism ? labelOf('mechanism', mechanism, t.language) : t('map.noMechanism');
      join(id, target, isSeen('transfers', { country, recipient }), { label });
    }
  }
  return { boxes: [...boxes.values()], arrows: [...arrows.values()] };
}

/** By department, or where that leaves too many or just one, by runs of names. Each group opens on a click. */
function activityFolds(views: ActivityView[], filter: MapFilter, t: Translator): Fold[] {
  if (views.length <= MOST) return [];
  const fold = (own: ActivityView[], title: string, narrower: MapFilter): Fold => ({
    ids: own.map(({ activity }) => activity.id),
    title,
    subtitle: t('count.activities', { count: own.length }),
    href: mapQuery({ ...filter, ...narrower }),
  });
  const departments = sortBy(groupBy(views, departmentOf), ([name]) => name);
  if (departments.length > 1 && departments.length <= 2 * MOST)
    return departments.map(([name, own]) =>
      fold(own, name === '-' ? t('map.noDepartment') : name, { department: name }),
    );
  const size = Math.max(MOST, Math.ceil(views.length / MOST));
  return Array.from(groupBy(views.entries(), ([at]) => Math.floor(at / size)).values(), (run) => {
    const own = run.map(([, view]) => view);
    const [first, last] = [own[0]?.activity.name, own.at(-1)?.activity.name];
    return fold(own, `${first} … ${last}`, { first, last });
  });
}

/** In a full column, internal recipients become one box, as do the others of a kind and country with the fewest arrows. */
function otherFolds({ boxes, arrows }: Sketch, filter: MapFilter, t: Translator): Fold[] {
  const ends = groupBy(
    arrows.flatMap(({ from, to }) => [from, to]),
    String,
  );
  const columns = groupBy(
    boxes.filter(({ rank }) => rank !== RANK.activity),
    ({ rank }) => rank,
  );
  return [...columns.values()]
    .filter((column) => column.length > MOST - 3 && !filter.unfold?.includes(String(column[0]?.rank)))
    .flatMap((column) => {
      const isInternal = ({ type }: Box): boolean => type === 'internal';
      const least = sortBy(
        column.filter((box) => !isInternal(box)),
        ({ id }) => -(ends.get(id)?.length ?? 0),
      ).slice(MOST - 5);
      return [
        column.filter(isInternal),
        ...groupBy(least, ({ type, outside, subtitle }) => (outside ? subtitle : type)).values(),
      ];
    })
    .filter((own) => own.length > 1)
    .map((own) => ({
      ids: idsOf(own),
      title: t('map.others', { count: own.length, type: own[0]?.type ?? '' }),
      subtitle: own[0]?.outside ? own[0].subtitle : t('graph.group'),
      href: mapQuery({ ...filter, unfold: `${filter.unfold ?? ''}${own[0]?.rank}` }),
    }));
}

export function drawDataMap(register: Register, filter: MapFilter, t: Translator): Drawing {
  const sketch = sketchDataMap(register, filter, t);
  const folds = [...activityFolds(chosen(register, filter), filter, t), ...otherFolds(sketch, filter, t)];
  return layOut(folded(sketch, folds), t('map.outside'));
}
