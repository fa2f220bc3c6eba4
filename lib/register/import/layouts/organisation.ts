import type { EntityValues } from '../../catalogues/entity';
import { folded, saysNothing } from '../cells/answers';

const PARTIES = {
  other: /gemeinsamverantw|^joint|conjoint|aufsichtsbehorde|supervisory|^societedudpo/,
  dpo: /datenschutzbeauftragt|dataprotectionofficer|^(dsb|dpo)$|delegueala/,
  management: /geschae?ftsfue?hr|^leitung|^vorstand|gesetzlichervertreter|managingdirector/,
  representative: /vertreter|representa/,
  controller:
    /^(angaben(zum|zur)|nameundkontaktdatendes|kontaktdatendes|namedes|nameandcontactdetailsof(the)?|nameof(the)?|coordonneesdu)?(verantwortliche[rn]?(stelle)?|(data)?controller|organi[sz]ation(nameandcontactdetails)?|unternehmens?|firma|company|responsable(dutraitement|detraitement|delorganisme))$/,
};
const PARTS = {
  email: /^(e?mail(adresse|address)?|adressemel|courriel)$/,
  phone: /^(tel|telefon(nummer)?|(tele)?phone(number)?)$/,
  firstName: /^(vorname|prenom|firstname)$/,
  name: /^(name|nom|namevorname|firmenname)$/,
  street: /^(strasse(nr|hausnummer)?|anschrift|adresse|address|street)$/,
  postcode: /^(plz(ort)?|postleitzahl|codepostal|postcode)$/,
  town: /^(ort|stadt|ville|city|town)$/,
  country: /^(land|pays|country)$/,
  other: /^(internet(adresse)?|website|fax|anrede|titel|societe|nameandcontactdetails)$/,
};
type Party = keyof typeof PARTIES;
type Part = keyof typeof PARTS;

function kindOf<Kind extends string>(kinds: Record<Kind, RegExp>, label: string): Kind | undefined {
  const key = label.length > 250 || /[\d@]/.test(label.replace(/\(.*/s, '')) ? '' : folded(label.replace(/\(.*/s, ''));
  return (Object.keys(kinds) as Kind[]).find((kind) => kinds[kind].test(key));
}

/** Whether a form's label asks for the controller or the DPO. "Name" or "Phone" does so only below such a label. */
export function isOrganisationLabel(label: string, below: boolean = false): boolean {
  return (kindOf(PARTIES, label) ?? 'other') !== 'other' || (below && kindOf(PARTS, label) !== undefined);
}

type Found = Partial<Record<Party, Partial<Record<Part, string>>>>;

/** "Muster GmbH, Hauptstr. 1, 12345 Stadt, info@example.com" in its parts. */
function partsIn(text: string): Partial<Record<Part, string>> {
  const [name, ...more] = text.split(/\n|,(?! ?(?:Inc|Ltd|LLC)\b)/).map((part) => part.trim());
  const email = more.find((part) => part.includes('@'));
  const phone = more.find((part) => /^(tel\w*\.?:? ?)?[+\d][\d ()/-]{6,}$/i.test(part));
  return { name, email, phone, street: more.filter((part) => part !== email && part !== phone).join(', ') };
}

function search(rows: string[][]): Found {
  const found: Found = {};
  const set = (party: Party | undefined, parts: Partial<Record<Part, string>>): void => {
    const given = Object.entries(parts).filter(([, text]) => text && !saysNothing(text));
    if (party) found[party] = { ...Object.fromEntries(given), ...found[party] };
  };
  const isValue = (cell: string): boolean => !kindOf(PARTIES, cell) && !kindOf(PARTS, cell) && !cell.endsWith(':');
  /** Each party's details stand to the right of and below its label. */
  let parties: [column: number, party: Party][] = [];
  let grid: (Part | undefined)[] = [];
  for (const row of rows) {
    const cells = row.flatMap((text, column) => (text ? { text, column } : []));
    if (
      cells.filter(({ text }) => kindOf(PARTS, text) && !text.endsWith(':')).length > 4 &&
      cells.slice(1).every(({ text }) => !isValue(text))
    ) {
      grid = row.map((text) => kindOf(PARTS, text));
      continue;
    }
    for (const [index, { text, column }] of cells.entries()) {
      const pairs = [...text.matchAll(/(?:^|[|\n;])([^:|\n;]{2,60}): *([^|\n;]+)/g)].map(
        ([, label = '', value = '']) => [label.trim(), value.trim()],
      );
      const next = cells[index + 1];
      const beside = next && isValue(next.text) && next.column - column < 3 ? next.text : '';
      for (const [label = '', value = ''] of pairs.length > 0 ? pairs : [[text, beside]]) {
        const party = kindOf(PARTIES, label);
        const part = kindOf(PARTS, label);
        if (party) parties = [...parties.filter(([at]) => at < column), [column, party]];
        if (party && grid.length > 0) set(party, Object.fromEntries(grid.map((one, at) => [one ?? 'other', row[at]])));
        else if (party) set(party, partsIn(value));
        else if (part) set(parties.findLast(([at]) => at <= column)?.[1], { [part]: value });
      }
    }
  }
  return found;
}

/** The controller's and the DPO's details, from titles and cover sheets. The first sheet that gives a detail decides. */
export function organisationIn(sheets: string[][][]): Partial<EntityValues> {
  const joined = (separator: string, ...parts: (string | undefined)[]): string => parts.filter(Boolean).join(separator);
  const readings = sheets.map(search).map(({ controller, dpo, representative, management }) => {
    const name = (party: Found[Party]): string => joined(' ', party?.firstName, party?.name);
    const address = (party: Found[Party]): string =>
      joined('\n', party?.street, joined(' ', party?.postcode, party?.town), party?.country);
    const contact = (party: Found[Party]): string => joined('\n', address(party), party?.email, party?.phone);
    return Object.entries({
      name: name(controller),
      address: address(controller),
      email: controller?.email,
      phone: controller?.phone,
      management: joined(', ', name(management), management?.street),
      representative: joined('\n', name(representative), contact(representative)),
      dpoName: name(dpo),
      dpoContact: contact(dpo),
    }).filter(([, text]) => text);
  });
  return Object.fromEntries(readings.reverse().flat());
}
