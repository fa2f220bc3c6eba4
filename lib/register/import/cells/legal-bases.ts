import { LEGAL_BASES, type LegalBasis } from '@/lib/openlineage/legal-basis';
import { unaccented } from '../../catalogues/term-key';
import { citedIn, isCitationWord, tokensOf } from './citations';
import { splitAt } from './items';

const WORDS: Record<LegalBasis, RegExp> = {
  consent: /\b(consent(ement)?|einwilligung(en|serkla\w+)?|einverstae?ndnis)\b/,
  contract:
    /\b((arbeits|dienst|kauf|miet|kunden|nutzungs|werk|behandlungs)?vertrae?g(e?s|e)?|vertrags(erfu|durchf|anbahn|abwick|verha|abschl)\w*|(vor)?vertraglich\w*|(pre)?contract(s|ual|uelles?)?|contrat)\b/,
  'legal-obligation':
    /\b((legal|statutory) (obligation|requirement|dut)\w*|obligations? legales?|(rechtl|gesetzl)\w* (\w*pflicht\w*|vorgabe\w*)|rechtspflicht\w*)\b/,
  'vital-interests': /\b(vital interests?|lebenswichtige\w* interesse\w*|interets? vita\w+)\b/,
  'public-task': /\b(public (task|interest)|oe?ffentliche[nrs]? (aufgabe|interesse|gewalt)\w*|interet public)\b/,
  'legitimate-interest':
    /\b(legitimate interests?|berechtigte\w* interesse\w*|interessenabwae?gung|interets? legitimes?)\b/,
};
const OTHER_CONTRACTS = /\b(av|adv|auftragsverarbeitungs) vertrag|contractual clauses|clauses contractuelles/g;
const FILLER = /^(gem|gemass|nach|erfue?llung|eines?|einer|des|der|of|the|performance|execution|du|d['’]une?)$/;
const DENIAL = /\b(no|not|without|keine?|nicht|ohne|sans|pas)\b/;
const VOID =
  /\b(unwirksam|ungue?ltig|entfae?llt|fehlt|scheidet aus|kommt nicht|greift nicht|frue?her|ehemals|vormals|formerly|previously|does not apply|invalid|void|missing|nicht (anwendbar|einschlae?gig|wirksam)|not applicable)\b/;
const UNSURE = /\b(strittig|fraglich|unklar|prue?fen|vermutlich|evtl|disputed|unclear|probably|tb[cd])\b|\?/;

const wordsOf = (text: string): string =>
  unaccented(text)
    .replace(/[\s_.-]+/g, ' ')
    .replace(OTHER_CONTRACTS, '');
const namedIn = (words: string): LegalBasis[] => LEGAL_BASES.filter((basis) => WORDS[basis].test(words));
const lettered = (text: string): LegalBasis[] =>
  citedIn(text, 6).flatMap(({ article, letter }) => (article === 6 && LEGAL_BASES['abcdef'.indexOf(letter)]) || []);

/** The bases that a clause names in words. After a citation, words only explain it. */
function inWords(clause: string, alone: boolean): LegalBasis[] {
  const words = wordsOf(clause);
  const [lead = ''] = words.split(/§|\b(?:art|artikel|article|lit)\b|\d/);
  const [head = ''] = lead.split('(');
  if (DENIAL.test(head) || /\b(art|artikel|article) ?(9|49|22)\b/.test(words) || lettered(clause).length > 0) return [];
  return namedIn(head).filter((basis) => alone || head.trim().search(WORDS[basis]) === 0);
}

export interface BasisReading {
  bases: LegalBasis[];
  /** The cell calls a basis void or uncertain, or has words for one that it does not cite. */
  doubtful: boolean;
  /** It also names a law, an interest or the like. */
  saysMore: boolean;
}

/** The Art. 6 bases that a cell gives. */
export function basesIn(cell: string): BasisReading {
  const cited = lettered(cell);
  const clauses = splitAt(cell.replace(/ (und|oder|sowie|bzw\.|and|or|et|ou|\+|&|\/) /g, ','), ',;\n');
  const worded = clauses.flatMap((clause) => inWords(clause, cited.length === 0));
  const struck = clauses.flatMap((clause) => {
    const words = wordsOf(clause);
    // A verdict in brackets with a basis of its own is about that one.
    const inner = [...clause.matchAll(/\(([^()]{5,})\)/g)]
      .map(([, text = '']) => text)
      .filter((text) => VOID.test(wordsOf(text)));
    const judged = inner.flatMap((text) => [...lettered(text), ...namedIn(wordsOf(text))]);
    if (judged.length > 0) return judged;
    if (VOID.test(words) && !/\b(falls|wenn|soweit|sofern|if|where|si)\b/.test(words))
      return [...lettered(clause), ...namedIn(words)];
    return words
      .split(DENIAL)
      .slice(1)
      .flatMap((rest) => namedIn(rest.trim().split(' ', 2).join(' ')));
  });
  const bases = [...new Set([...cited, ...worded])].filter((basis) => !struck.includes(basis));
  const words = wordsOf(cell);
  const rest = bases.reduce((text, basis) => text.replace(new RegExp(WORDS[basis], 'g'), ''), words);
  const otherArticle = /§|\b(art|artikel|article) ?(?!6\b)\d|\b9 ?(\(2|ii|abs)/.test(words);
  return {
    bases,
    doubtful:
      VOID.test(words) ||
      (bases.length > 1 && DENIAL.test(words)) ||
      UNSURE.test(words) ||
      namedIn(rest).some((basis) => !struck.includes(basis)),
    saysMore:
      bases.length === 0 || otherArticle || tokensOf(rest).some((word) => !isCitationWord(word) && !FILLER.test(word)),
  };
}
