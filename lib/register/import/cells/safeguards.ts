import { unaccented } from '../../catalogues/term-key';
import { saysLacking } from './answers';

const MECHANISMS = {
  'data-privacy-framework': /privacy ?framework|\b(ta)?dpf\b/,
  'standard-clauses':
    /standard[ -]?(contractual|vertrags|datenschutz|data protection|clauses|klauseln)|model clauses|\b(sccs?|svk|cct)\b|clauses contractuelles types/,
  'binding-corporate-rules':
    /binding corporate|\bbcrs?\b|verbindliche\w* interne|regles d.entreprise|\bart\w*\.? ?47\b/,
  adequacy: /\badequa|angemessenheit|\bart\w*\.? ?45\b/,
  derogation: /derogation|\bart\w*\.? ?49\b/,
  'other-safeguards': /code of conduct|code de conduite|verhaltensregeln|^certification$|\bart\w*\.? ?46\b/,
};
/** These say less than another one in the same text. */
const OUTRANKED: Record<string, string[]> = {
  adequacy: ['data-privacy-framework'],
  'other-safeguards': ['standard-clauses', 'binding-corporate-rules'],
};
const SCC_CITED = /\b46[ .(]*(?:abs\.? ?)?(?:2|ii)[ .)]*(?:lit\.? ?)?\(?c\b\)?/g;
const OTHER_PAPER = /\b(tia|avv|dpa|dsfa|dpia|assessment)\b/;

export interface Safeguards {
  present: string[];
  /** Named, but said to be missing or still to come. */
  lacking: string[];
}

export function safeguardsIn(text: string): Safeguards {
  const clauses = unaccented(text)
    .replace(SCC_CITED, '46 scc')
    .split(/[,;()\n]| [-–—] |\b(?:aber|but|daher|jedoch|mais|stattdessen|sondern)\b/);
  const named = new Set<string>();
  const lacking = new Set<string>();
  let last: string[] = [];
  let awaited = false;
  for (const clause of clauses) {
    const own = Object.entries(MECHANISMS).flatMap(([id, words]) => (words.test(clause.trim()) ? id : []));
    const lacks = saysLacking(clause) && (own.length > 0 || !OTHER_PAPER.test(clause));
    // In "fehlt noch (SCC)" the verdict comes first.
    if (own.length === 0 && last.length === 0) awaited ||= lacks && clause.trim().split(' ').length < 4;
    if (own.length > 0) last = own;
    for (const id of last) (lacks || awaited ? lacking : named).add(id);
    if (own.length > 0) awaited = false;
  }
  const outranked = (id: string): boolean =>
    OUTRANKED[id]?.some((other) => named.has(other) || lacking.has(other)) ?? false;
  return { present: [...named].filter((id) => !lacking.has(id) && !outranked(id)), lacking: [...lacking] };
}
