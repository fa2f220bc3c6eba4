import { folded, type Target } from './columns';
import type { Sheet } from './read-sheets';
import { isExample, type Table } from './table';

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
  retention: 'Durée de conservation',
  recipients: 'Destinataires',
  transfers: 'Transferts hors UE',
  mechanism: 'Garanties',
  measures: 'Mesures de sécurité',
  notes: 'Autres',
} satisfies Partial<Record<Target, string>>;

type Facts = Partial<Record<keyof typeof COLUMNS, string>>;

const BLOCK_HEADING =
  /^(descriptiondutraitement|acteurs|finalites?dutraitement|categoriesdedonnees|donneessensibles|categoriesdepersonnesconcernees|destinataires$|mesuresdesecurite|transfertshorsue)/;
const isPrompt = (cell: string): boolean => /^(selectionnez|$)/.test(folded(cell));
const single = (values: string[]): string =>
  (values.length > 1 ? `${values[0]} (${values.slice(1).join(', ')})` : (values[0] ?? '')).replace(/\s*\n\s*/g, ', ');

/** One row of the form. `values` stand under the block's own headings, in their order, with blanks kept. */
function factsOf(block: string, label: string, values: string[]): Facts {
  const key = folded(label);
  const given = values.filter(Boolean);
  if (key.startsWith('nomdutraitement')) return { name: given.join(' ') };
  if (/^n(o|umero)?ref/.test(key)) return { reference: given.join(' ') };
  if (key.startsWith('datedecreation')) return { introducedOn: given.join(' ') };
  if (key.includes('conjoint')) return { jointControllers: single(given) };
  if (/^(sous)?finalite/.test(key)) return { purposes: given.join(' ').replace(/\s*[\n;]\s*/g, ', ') };
  if (/^base(legale|juridique)/.test(key)) return { legalBasis: given.join(' ') };
  const [description, period] = values;
  const category = single(
    [
      label
        .replace(/\s*\(.*/s, '')
        .replace(/[,;]/g, ' /')
        .replace(/\.{3}|…/, ''),
      description ?? '',
    ].filter(Boolean),
  );
  if (block.startsWith('categoriesdedonnees')) return { data: category, retention: period };
  if (block.startsWith('donneessensibles'))
    return { data: category, retention: period, specialCategories: label.replace(/[,;]/g, ' /') };
  if (block.startsWith('categoriesdepersonnes')) return { subjects: single(given) };
  if (block.startsWith('destinataires')) return { recipients: single(given.reverse()) };
  if (block.startsWith('mesures')) return { measures: single(given) };
  if (block.startsWith('transferts'))
    return {
      recipients: values[0],
      transfers: values[1],
      mechanism: values[2],
      notes: values.slice(3).filter(Boolean).join(', '),
    };
  return { notes: `${label}: ${given.join(', ')}` };
}

function factsOfSheet({ rows }: Sheet): Facts[] {
  let block = { name: '', columns: [] as number[] };
  return rows.flatMap((row) => {
    const at = row.findIndex(Boolean);
    const label = row[at] ?? '';
    const filled = row.flatMap((cell, column) => (column > at && cell ? column : []));
    if (BLOCK_HEADING.test(folded(label))) {
      block = { name: folded(label), columns: filled };
      return [];
    }
    const columns = [...new Set([...block.columns, ...filled])];
    const values = columns.map((column) => row[column] ?? '').map((cell) => (isPrompt(cell) ? '' : cell));
    return values.some(Boolean) ? factsOf(block.name, label, values) : [];
  });
}

/** The French authority's workbook has a form per activity. This lays the forms out as one table. Null for any other workbook. */
export function cnilTable(sheets: Sheet[]): Table | null {
  const forms = sheets.filter(({ rows }) =>
    ['nomdutraitement', 'finaliteprincipale'].every((label) =>
      rows.some((row) => folded(row.find(Boolean) ?? '').startsWith(label) && row.filter(Boolean).length < 4),
    ),
  );
  const named = forms
    .map((sheet) => ({ sheet, facts: factsOfSheet(sheet) }))
    .filter(({ facts }) => facts.some((one) => one.name));
  const own = named.filter(({ sheet }) => !isExample(sheet));
  if (named.length === 0) return null;
  const targets = Object.keys(COLUMNS) as (keyof Facts)[];
  const rows = (own.length > 0 ? own : named).flatMap(({ sheet, facts }) => {
    const identity = {
      name: facts.find((one) => one.name)?.name,
      reference: facts.find((one) => one.reference)?.reference,
    };
    const basis = facts.find((one) => one.legalBasis)?.legalBasis;
    return facts
      .map((one): Facts => ({ ...one, ...identity, legalBasis: one.purposes && basis }))
      .map((one) => ({ place: sheet.name, cells: targets.map((target) => one[target] ?? '') }));
  });
  return { sheet: 'CNIL', headerRow: null, headings: Object.values(COLUMNS), proposed: targets, rows };
}
