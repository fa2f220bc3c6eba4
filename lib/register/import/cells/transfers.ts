import { inEea, mechanismHolds, SHIPPED_ADEQUACY } from '../../record/countries';
import { answersNo, beginsWithNo, saysNone, saysNothing, saysYes } from './answers';
import { linesIn, splitAt } from './items';
import { countriesIn } from './places';
import { safeguardsIn } from './safeguards';

/** Countries, and the words that a cell has for them. */
interface Group {
  codes: string[];
  text: string;
}

export interface Transfer {
  country: string;
  mechanism: string | null;
  detail: string | null;
}

export interface TransferReading {
  /** Null where the cells do not tell. */
  transfers: Transfer[] | null;
  /** All that the cells say is in the transfers. */
  whole: boolean;
  doubt?: 'transferUnclear' | 'safeguardUnclear';
}

const INSTRUMENTS = /\b(EU|Swiss|UK)[-–/ ]U\.?S\.?A?\b\.?|\bUK[- ](Addendum|Extension|GDPR|IDTA)|\bEU-(?=S)/gi;
const WORLD = /\b(weltweit|worldwide|global|mondial)\b/i;
const NO_TRANSFER =
  /\b(keine?r?|no|aucun|pas de) (\p{L}*(bermittlung|transfer|weitergabe|drittl)|third)|\bnicht (statt|mehr|in|nach)\b|\b(no longer|not (to|in|transferred))\b/iu;
const EXCEPTION = /\b(au(ß|ss)er(?!h)|ausgenommen|aber|jedoch|except|but|sauf)\b/i;
const UNSURE =
  /\?|\b(unklar|pr(ü|ue)fen|bekannt|vermutlich|möglich|unclear|known|possible|tb[cd])\b|ausgeschlossen|auszuschlie|(?<!nicht |nicht\b.{1,12})geplant/i;
const PAST = /\b(seither|früher|ehemals|vormals|formerly|previously|autrefois)\b|^(bis|until) \d/i;
const STATE = /\b(Atlanta|Georgia|New Mexico|New Jersey), (?=Georgia|US|United States)/g;
const ABROAD = /^(ja|yes|oui)\b|au(ß|ss)erhalb|outside|hors|non-EU|nicht-EU|drittl|drittstaat|third/i;

const codesIn = (text: string): string[] => countriesIn(text.replace(INSTRUMENTS, '').trim()).codes;
const isAbroad = (code: string): boolean => !inEea(code);
const isRemark = (text: string): boolean => Object.values(safeguardsIn(text)).flat().length > 0;

/** Words with no country go with the country before them, but a firm's name goes with the one after it. */
function groupsIn(cell: string): Group[] {
  const groups: Group[] = [];
  let previous: Group[] = [];
  let lead: string[] = [];
  const attach = (to: Group[], words: string[]): void => {
    for (const group of to) group.text = [group.text, ...words].join(', ');
  };
  for (const { text: line } of linesIn(cell.replace(STATE, '$1 '))) {
    const own: Group[] = [];
    for (const part of splitAt(line.replace(/\) (und|and|et|&|\/|\+) /g, '), '), ',').map((one) => one.trim())) {
      const codes = codesIn(part);
      if (codes.length > 0) own.push({ codes, text: [...lead.splice(0), part].join(', ') });
      else if (isRemark(part) && own.length + previous.length > 0)
        attach(own.length > 0 ? own.slice(-1) : previous, [...lead.splice(0), part]);
      else if (part && !saysYes(part)) lead.push(part);
    }
    groups.push(...own);
    if (own.length > 0) previous = own;
    if (previous.length === 0) continue;
    attach(own.length > 0 ? own.slice(-1) : previous, lead);
    lead = [];
  }
  return groups;
}

/** What the safeguards' cell says of each group: by its country, by its line, or all of it. */
function safeguardsFor(groups: Group[], cell: string): { text: string; shared: boolean }[] {
  const named = groupsIn(cell);
  const lines = linesIn(cell);
  const countries = new Set(groups.flatMap(({ codes }) => codes));
  if (named.length > 0 && named.every(({ codes }) => codes.some((code) => countries.has(code))))
    return groups.map(({ codes }) => {
      const own = named.filter((one) => one.codes.some((code) => codes.includes(code)));
      return { text: own.map(({ text }) => text).join('; '), shared: false };
    });
  const paired = groups.length > 1 && lines.length === groups.length;
  const all = lines.map(({ text }) => text).join('; ');
  return groups.map((_, at) => ({
    text: paired ? (lines[at]?.text ?? '') : all,
    shared: !paired && countries.size > 1,
  }));
}

function transfersOf(groups: Group[], safeguards: string): TransferReading {
  let unclear = false;
  const beside = safeguardsFor(groups, saysNothing(safeguards) ? '' : safeguards);
  const transfers = groups.flatMap(({ codes, text }, at) => {
    const { text: more = '', shared } = beside[at] ?? {};
    const [own, other] = [safeguardsIn(text), safeguardsIn(more)];
    const lacking = [...own.lacking, ...other.lacking];
    const denied = saysNone(more);
    const detail = [countriesIn(text).rest.length > 0 && text, more].filter(Boolean).join('; ') || null;
    return codes.filter(isAbroad).map((country): Transfer => {
      const fits = (id: string): boolean =>
        !lacking.includes(id) && (id !== 'data-privacy-framework' || country === 'US');
      // Which of several goes with which of several countries is not for us to guess.
      const sure = (present: string[], several: boolean): string[] =>
        several && present.length > 1 ? present.filter((id) => id === 'data-privacy-framework') : present;
      const named = [...sure(own.present, codes.length > 1), ...sure(other.present, shared === true)];
      const mechanism = (!denied && named.find(fits)) || null;
      const isMentioned = more !== '' || own.present.length > 0 || /privacy ?shield|safe ?harbou?r/i.test(text);
      unclear ||= mechanism
        ? !mechanismHolds(mechanism, country, SHIPPED_ADEQUACY, SHIPPED_ADEQUACY.checkedOn)
        : isMentioned && !denied && lacking.length === 0;
      return { country, mechanism, detail };
    });
  });
  const whole = groups.every(({ codes }) => codes.every(isAbroad));
  return { transfers, whole, doubt: unclear ? 'safeguardUnclear' : undefined };
}

/** Reads the cell on third countries together with the one on safeguards. */
export function transfersIn(cell: string, safeguards: string): TransferReading {
  const denies = answersNo(cell) || (NO_TRANSFER.test(cell) && !isRemark(cell.split(/[(,;]/)[0] ?? ''));
  const groups = groupsIn(cell);
  const abroad = groups.filter(({ codes }) => codes.some(isAbroad));
  const meant = abroad.filter(({ text }) => !NO_TRANSFER.test(text) || EXCEPTION.test(text));
  const unclear: TransferReading = { transfers: null, whole: false, doubt: 'transferUnclear' };
  if (meant.length > 0) {
    if ((beginsWithNo(cell) && denies && !EXCEPTION.test(cell)) || PAST.test(cell)) return unclear;
    const reading = transfersOf(
      groups.filter((one) => meant.includes(one) || !abroad.includes(one)),
      safeguards,
    );
    return denies ? { ...reading, whole: false, doubt: 'transferUnclear' } : reading;
  }
  if (denies) {
    // "Not to the US" leaves all other countries open.
    if (abroad.length > 0 || EXCEPTION.test(cell) || UNSURE.test(cell) || isRemark(safeguards)) return unclear;
    return { transfers: [], whole: saysNone(cell) && (safeguards === '' || saysNone(safeguards)) };
  }
  if (WORLD.test(cell)) return transfersOf([{ codes: ['GLOBAL'], text: cell }], safeguards);
  const named = cell === '' || saysYes(cell) ? groupsIn(safeguards).filter(({ codes }) => codes.some(isAbroad)) : [];
  if (named.length > 0) return { ...transfersOf(named, ''), whole: false };
  const staysInside =
    groups.length > 0 && !ABROAD.test(cell) && !UNSURE.test(cell) && !isRemark(`${cell}\n${safeguards}`);
  return staysInside ? { transfers: [], whole: false } : unclear;
}
