import { unaccented } from '../../catalogues/term-key';

/** Lower case, no accents, no punctuation. */
export const folded = (text: string): string => unaccented(text.slice(0, 400)).replace(/[^\p{L}\p{N}]/gu, '');

const NONE =
  /^(none|no|nil|false|kein(e[rs]?|s)?|nein|falsch|aucune?|neant|non|faux|findetnichtstatt|entfa?e?llt|nicht(vorgesehen|geplant)|notshared|keine(daten)?(ue?bermittlung|weitergabe|empfae?nger)|no(transfers?|recipients?))$/;
const NOTHING =
  /^(|na|nv|notapplicable|nichtzutreffend|tb[cd]|todo|offen|ka|keineangaben?|unbekannt|unklar|unknown|inconnu|sansobjet)$/;

/** "No" in a cell is an answer. A dash or "n/a" is not: it may as well mean that nobody looked. */
export const saysNone = (cell: string): boolean => NONE.test(folded(cell));
export const saysNothing = (cell: string): boolean => NOTHING.test(folded(cell)) && !/[✓✔☒☑]/.test(cell);
export const saysYes = (cell: string): boolean => /^(yes|y|ja|j|oui|true|wahr|vrai|x|[✓✔☒☑])[.!]?$/i.test(cell.trim());
/** "No", perhaps with a remark after it. "Not checked" and "no idea" only begin with a no. */
export const answersNo = (cell: string): boolean => saysNone(cell.split(/[,;:.(\n]| [-–—] /, 1)[0] ?? '');
/** The row above is another activity, and its cell is not ours to copy. */
export const pointsElsewhere = (cell: string): boolean =>
  /^(so|sieheoben|wieoben|dito|ditto|seeabove|asabove|idem)$/.test(folded(cell));
export const beginsWithNo = (cell: string): boolean =>
  /^(none|no|not|kein(e[rs]?|s)?|nein|nicht|aucune?|non|pas de|entf(ä|ae)llt)([\s,.:;(]|$)/i.test(cell);

const LACKING =
  /\b(fehl\w*|kein\w*|nicht|nein|ohne|offen|aussteh\w*|steht (noch )?aus|geplant|folgt|angefragt|angefordert|entwurf|abgelaufen|geku?e?ndigt|ungu?e?ltig|unwirksam|veraltet|mangelhaft|unklar|erforderlich|notwendig|(be)?no?e?tig\w*|abzuschliessen|pru?e?fen|wird|werden|muss|soll\w*|in (arbeit|bearbeitung|vorbereitung|verhandlung|pru?e?fung|kla?e?rung|planung)|missing|lack\w*|no|not|none|without|pending|outstanding|planned|requested|draft|expired|invalid|unsigned|incomplete|unclear|required|needed|to be|tb[cd]|todo|in (progress|negotiation|preparation)|under \w+|manqu\w*|absen\w*|aucune?|sans|pas|non|en (cours|attente)|a (signer|faire)|prevue?s?)\b|\?/;

/** Whether the words say that something is missing, void, in doubt or still to come. */
export const saysLacking = (text: string): boolean => LACKING.test(unaccented(text));
