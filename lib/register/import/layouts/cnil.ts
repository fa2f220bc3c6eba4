import { folded } from '../cells/answers';
import { namesCriminalData } from '../cells/special-categories';
import type { Sheet } from '../read-sheets';
import type { Target } from './headings';
import { isExample, oneLine, type Table, type TableRow, tableOf } from './table';

const COLUMNS = {
  name: 'Nom du traitement',
  reference: 'N° / Réf',
  introducedOn: 'Date de création',
  jointControllers: 'Responsables conjoints',
  purposes: 'Finalités',
  legalBasis: 'Base légale',
  subjects: 'Catégories de personnes',
  data: 'Catégories de données',
  specialCategories: 'Données sensibles',
  criminalData: 'Condamnations et infractions',
  retention: 'Durée de conservation',
  recipients: 'Destinataires',
  processors: 'Sous-traitants',
  transferRecipient: 'Organisme destinataire',
  transfers: 'Transferts hors UE',
  mechanism: 'Garanties',
  measures: 'Mesures de sécurité',
  notes: 'Autres',
} satisfies Partial<Record<Target, string>>;
const TARGETS = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

type Facts = Partial<Record<keyof typeof COLUMNS, string>>;

const BLOCK_HEADING =
  /^(descriptiondutraitement|acteurs|finalites?dutraitement|categoriesdedonnees|donneessensibles|categoriesdepersonnesconcernees|destinataires$|mesuresdesecurite|transfertshorsue)/;
/** The links beside the form, and the words of a list that nobody chose from. */
const PRINTED = /^(►|consulter les guides|s[ée]lectionnez)/i;
const OTHER = /^autres?( mesures)? \((à )?préciser\)$/i;

const unprinted = ({ rows }: Sheet): string[][] =>
  rows.map((row) => row.map((cell) => (PRINTED.test(cell) ? '' : cell)));

/** One entry, with what explains it in brackets so that no comma cuts it. */
function entry(...values: (string | undefined)[]): string {
  const given = values.flatMap((value) => (value ? value.replace(/\s*\n\s*/g, ', ') : []));
  const [first = '', ...rest] = given.length > 1 ? given.filter((value) => !OTHER.test(value)) : given;
  return rest.length > 0 ? `${first} (${rest.join(', ')})` : first;
}

/** One row of the form. `values` stand under the block's own headings, in their order, with blanks kept. */
function factsOf(block: string, label: string, values: string[]): Facts {
  const key = folded(label);
  const given = values.filter(Boolean);
  if (key.startsWith('nomdutraitement')) return { name: given.join(' ') };
  if (/^n(o|umero)?ref/.test(key)) return { reference: given.join(' ') };
  if (key.startsWith('datedecreation')) return { introducedOn: given.join(' ') };
  if (key.includes('conjoint')) return { jointControllers: entry(...given) };
  if (/^(sous)?finalite/.test(key)) return { purposes: given.join(' ').replace(/\s*[\n;]\s*/g, ', ') };
  if (/^base(legale|juridique)/.test(key)) return { legalBasis: given.join(' ') };
  const [first, second, ...further] = values;
  const title = label
    .replace(/\s*\(.*/s, '')
    .replace(/[,;]/g, ' /')
    .replace(/\.{3}|…/, '');
  const kept = { data: entry(title, first), retention: second, notes: entry(...further) };
  if (block.startsWith('categoriesdedonnees') || block.startsWith('donneessensibles')) {
    if (given.every((value) => /^(non|n\/?a|néant|aucune?)$/i.test(value)))
      return { notes: `${label}: ${given.join(', ')}` };
    if (block.startsWith('categories')) return kept;
    return { ...kept, [namesCriminalData(label) ? 'criminalData' : 'specialCategories']: title };
  }
  if (given.every((value) => OTHER.test(value))) return { notes: `${label}: ${given.join(', ')}` };
  if (block.startsWith('categoriesdepersonnes'))
    return OTHER.test(first ?? '') || given.length === 1
      ? { subjects: entry(...given) }
      : { subjects: first, notes: `${first}: ${given.slice(1).join(', ')}` };
  if (block.startsWith('destinataires'))
    return second && folded(first ?? '') === 'soustraitants'
      ? { processors: entry(second, ...further) }
      : { recipients: entry(second, first, ...further) };
  if (block.startsWith('mesures')) return { measures: entry(...given) };
  if (block.startsWith('transferts'))
    return { transferRecipient: first, transfers: second, mechanism: entry(...further) };
  return { notes: `${label}: ${given.join(', ')}` };
}

function factsOfSheet(sheet: Sheet): Facts[] {
  let block = { name: '', columns: [] as number[] };
  return unprinted(sheet).flatMap((row) => {
    const at = row.findIndex(Boolean);
    const label = row[at] ?? '';
    const filled = row.flatMap((cell, column) => (column > at && cell ? column : []));
    if (BLOCK_HEADING.test(folded(label))) {
      block = { name: folded(label), columns: filled };
      return [];
    }
    const values = [...new Set([...block.columns, ...filled])].map((column) => row[column] ?? '');
    return block.name && filled.length > 0 ? factsOf(block.name, label, values) : [];
  });
}

function actorsIn(sheet: Sheet): string[][] {
  const rows = unprinted(sheet);
  const end = rows.findIndex((row) => folded(row.find(Boolean) ?? '').startsWith('finalite'));
  return rows.slice(0, end);
}

const hasLabel = ({ rows }: Sheet, label: string): boolean =>
  rows.some((row) => folded(row.find(Boolean) ?? '').startsWith(label));
const isForm = (sheet: Sheet): boolean => hasLabel(sheet, 'nomdutraitement') && hasLabel(sheet, 'finaliteprincipale');
const isList = (sheet: Sheet): boolean =>
  hasLabel(sheet, 'nomdutraitement') && hasLabel(sheet, 'identificationdutraitement');

const rowOf = (place: string, facts: Facts, example?: boolean): TableRow => ({
  place,
  example,
  cells: TARGETS.map((target) => facts[target] ?? ''),
});

/** The list names each activity once more. Where it has a form too, what the list adds goes with that. */
function listedIn(sheet: Sheet, forms: Facts[]): { rows: TableRow[]; margins: string[][] } {
  const { rows, headings, proposed, margins } = tableOf({ ...sheet, rows: unprinted(sheet) });
  const listed = rows.map(({ place, cells }) => {
    const cell = (target: Target): string => cells[proposed.indexOf(target)] ?? '';
    const form = forms.find(({ name }) => folded(name ?? '') === folded(cell('name')));
    const taken: Target[] = form
      ? ['name', 'specialCategories']
      : ['name', 'reference', 'purposes', 'specialCategories'];
    const notes = cells.flatMap((text, at) =>
      text && !taken.includes(proposed[at] ?? 'notes') ? `${headings[at]}: ${text}` : [],
    );
    const facts = Object.fromEntries(taken.map((target) => [target, cell(target)]));
    return rowOf(`${sheet.name} ${place}`, { ...facts, ...form, notes: notes.join('\n') });
  });
  return { rows: listed, margins };
}

/** The French authority's workbook has a form per activity. This lays the forms out as one table. Null for any other workbook. */
export function cnilTable(sheets: Sheet[]): { table: Table; read: Sheet[]; covers: string[][][] } | null {
  const forms = sheets.filter(isForm).map((sheet) => {
    const facts = factsOfSheet(sheet);
    const first = (target: keyof Facts): string | undefined => facts.find((one) => one[target])?.[target];
    const identity = { name: oneLine(first('name') ?? first('purposes') ?? ''), reference: first('reference') };
    const example = isExample(sheet.name) && isExample(identity.reference ?? 'exemple');
    return { sheet, facts, identity, example, basis: first('legalBasis') };
  });
  if (forms.length === 0) return null;
  const own = forms.filter(({ identity, example }) => identity.name && !example);
  const lists = sheets.filter(isList).map((sheet) => ({
    sheet,
    ...listedIn(
      sheet,
      own.map(({ identity }) => identity),
    ),
  }));
  const listed = lists.flatMap(({ rows }) => rows);
  const taken = own.length + listed.length > 0 ? own : forms.filter(({ identity }) => identity.name);
  const rows = taken.flatMap(({ sheet, facts, identity, example, basis }) => {
    const purposes = facts.flatMap((one) => one.purposes ?? []).join('\n');
    const others = facts.map(({ purposes: _, legalBasis: __, ...one }) => one);
    return [{ purposes, legalBasis: basis }, ...others].map((one) =>
      rowOf(sheet.name, { ...one, ...identity }, example),
    );
  });
  const margins = lists.flatMap((list) => list.margins);
  return {
    table: {
      headerRow: null,
      headings: Object.values(COLUMNS),
      proposed: TARGETS,
      rows: [...rows, ...listed],
      margins,
      dateOrder: 'day',
    },
    read: [...lists, ...taken].map(({ sheet }) => sheet),
    covers: [margins, ...own.map(({ sheet }) => actorsIn(sheet))],
  };
}
