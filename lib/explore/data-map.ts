import { z } from 'zod';
import { groupBy, idsOf, mapFrom, sortBy, sortByFields } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Translator } from '@/lib/language/translate';
import type { Outline, Outlines } from '@/lib/register/activities/outline';
import { countryName, inEea } from '@/lib/register/record/countries';
import { ACTIVITY_STATUSES } from '@/lib/register/record/documents';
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

const departmentOf = ({ department }: Outline): string => department ?? '-';

function chosen(outlines: Outline[], { activityId, system, department, first, last }: MapFilter): Outline[] {
  const fits = (outline: Outline): boolean => {
    const { id, name, systems } = outline;
    return (
      id === (activityId ?? id) &&
      departmentOf(outline) === (department ?? departmentOf(outline)) &&
      name >= (first ?? name) &&
      name <= (last ?? name) &&
      (!system || systems.some((one) => one.system === system))
    );
  };
  return sortByFields(outlines.filter(fits), 'name');
}

/** What activities read, the activities, what they write and who gets their data, and what lies outside the EEA. */
export function sketchDataMap({ outlines, catalogue }: Outlines, filter: MapFilter, t: Translator): Sketch {
  const wording = wordingFor(t, catalogue);
  const boxes = new Map<string, Box>();
  const arrows = new Map<string, Arrow>();
  const addBox = (kind: 'system' | 'recipient', term: string, inside: number, stated?: string): string => {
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

  const added = new Map<string, string>();
  const add: typeof addBox = (...place) => {
    const key = JSON.stringify(place);
    const id = added.get(key) ?? addBox(...place);
    added.set(key, id);
    return id;
  };
  const subtitles = mapFrom(ACTIVITY_STATUSES, (status) => `${t('sheet.activity')} · ${t(`status.${status}`)}`);

  for (const { id, name, status, special, systems, recipients, transfers } of chosen(outlines, filter)) {
    const marks: Box['marks'] = special ? [{ tone: 'warn', label: 'Art. 9' }] : [];
    const href = `/register/${id}`;
    const subtitle = subtitles.get(status) ?? '';
    boxes.set(id, plainBox(id, name, subtitle, { look: 'accent', type: 'activity', href, marks, rank: RANK.activity }));
    const join = (from: string, to: string, observed: boolean, more: Partial<Arrow> = {}): void => {
      const look = observed ? 'observed' : 'declared';
      arrows.set(`${from}.${to}`, { id: `${from}.${to}`, from, to, label: '', look, href: null, ...more });
    };
    for (const { system, sides } of systems) {
      if (sides.includes('input')) join(add('system', system, RANK.source), id, true);
      if (sides.includes('output')) join(id, add('system', system, RANK.target), true);
      if (sides.length === 0) join(add('system', system, RANK.source), id, false, { undirected: true });
    }
    for (const { recipient, observed } of recipients) join(id, add('recipient', recipient, RANK.target), observed);
    for (const { country, recipient, mechanism, observed } of transfers) {
      const target = add('recipient', recipient ?? countryName(country, t.language), RANK.target, country);
      const label = mechanism ? labelOf('mechanism', mechanism, t.language) : t('map.noMechanism');
      join(id, target, observed, { label });
    }
  }
  return { boxes: [...boxes.values()], arrows: [...arrows.values()] };
}

/** By department, or where that leaves too many or just one, by runs of names. Each group opens on a click. */
function activityFolds(outlines: Outline[], filter: MapFilter, t: Translator): Fold[] {
  if (outlines.length <= MOST) return [];
  const fold = (own: Outline[], title: string, narrower: MapFilter): Fold => ({
    ids: idsOf(own),
    title,
    subtitle: t('count.activities', { count: own.length }),
    href: mapQuery({ ...filter, ...narrower }),
  });
  const departments = sortBy(groupBy(outlines, departmentOf), ([name]) => name);
  if (departments.length > 1 && departments.length <= 2 * MOST)
    return departments.map(([name, own]) =>
      fold(own, name === '-' ? t('map.noDepartment') : name, { department: name }),
    );
  const size = Math.max(MOST, Math.ceil(outlines.length / MOST));
  return Array.from(groupBy(outlines.entries(), ([at]) => Math.floor(at / size)).values(), (run) => {
    const own = run.map(([, outline]) => outline);
    const [first, last] = [own[0]?.name, own.at(-1)?.name];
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

export function drawDataMap(register: Outlines, filter: MapFilter, t: Translator): Drawing {
  const sketch = sketchDataMap(register, filter, t);
  const folds = [...activityFolds(chosen(register.outlines, filter), filter, t), ...otherFolds(sketch, filter, t)];
  return layOut(folded(sketch, folds), t('map.outside'));
}
