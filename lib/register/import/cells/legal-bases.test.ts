import { expect, it } from 'vitest';
import { LEGAL_BASES } from '@/lib/openlineage/legal-basis';
import { basesIn } from './legal-bases';

const lettersIn = (cell) =>
  basesIn(cell)
    .bases.map((basis) => 'abcdef'[LEGAL_BASES.indexOf(basis)])
    .sort()
    .join('');

it.each([
  ['Art. 6 Abs. 1 lit. c DSGVO sowie lit. e', 'ce'],
  ['Art. 6 Abs. 1 Buchst. a bzw. c DS-GVO', 'ac'],
  ['Art. 6 Abs. 1 S. 1 lit. b), c) und f) DSGVO', 'bcf'],
  ['Art. 6 Abs. 1 UAbs. 1 lit. e DSGVO i.V.m. § 3 BDSG', 'e'],
  ['Art. 6 I b, f', 'bf'],
  ['Art. 6 I f. DSGVO', 'f'],
  ['Art. 6 (1) b/c', 'bc'],
  ['Art. 6 Abs. 1b DSGVO', 'b'],
  ['Art. 6 Abs. 1 lit. a-c', 'abc'],
  ['Art. 6 Abs. 1 lit. a bis c', 'abc'],
  ['Art. 6 lit. c', 'c'],
  ['6.1.f', 'f'],
  ['6(1)(b), 6(1)(f)', 'bf'],
  ['lit. b + lit. f', 'bf'],
  ['b, f', 'bf'],
  ['Art. 6 Abs. 1 lit. b (Kauf) und f (Werbung, z. B. per Post)', 'bf'],
  ['Art. 6 Abs. 1 lit. c (§ 257 Abs. 1 Nr. 4 HGB), lit. f', 'cf'],
  ['Art. 6 Abs. 1 lit. c i. V. m. § 147 AO, lit. f', 'cf'],
  ['Art. 6 Abs. 1 lit. b DSGVO, ggf. lit. a', 'ab'],
  ['Art. 6 Abs. 1 lit. b bzw. Abs. 1 lit. f', 'bf'],
  ['Art. 6 Abs. 1 lit. f, u. a. Sicherheit', 'f'],
  ['Art. 6 Abs. 1 lit. b, d.h. Arbeitsvertrag', 'b'],
  ['Art. 6 Abs. 1 lit. f, E-Mail-Werbung', 'f'],
  ['Art. 6 Abs. 1 lit. b; Einwilligung', 'ab'],
  ['Art. 6 Abs. 1 lit. f (Vertrag mit dem Arbeitgeber der Person)', 'f'],
  ['Art. 6 Abs. 1 lit. f, nicht lit. a', 'f'],
  ['Art. 6 Abs. 1 lit. f (keine Einwilligung nach Art. 6 Abs. 1 lit. a)', 'f'],
  ['Art. 6 Abs. 1 lit. a – unwirksam', ''],
  ['Art. 6 Abs. 1 lit. b, Art. 9 Abs. 2 lit. a und h', 'b'],
  ['Art. 6 Abs. 4 lit. a', ''],
  ['Art. 6 Abs. 1 lit. a BayDSG', ''],
  ['§ 6 Abs. 1 lit. c KDG', ''],
  ['§ 26 Abs. 1 BDSG', ''],
  ['Art. 17 Abs. 3 lit. b', ''],
  ['Art. 26 Abs. 1 lit. a', ''],
  ['Einwilligung nach Art. 49 Abs. 1 lit. a', ''],
  ['Art. 6 Abs. 1 lit. f (lit. a scheidet aus)', 'f'],
  ['früher Einwilligung, jetzt berechtigtes Interesse', 'f'],
  ['Tarifvertrag', ''],
  ['AV-Vertrag', ''],
  ['keine Einwilligung erforderlich', ''],
  ['Vertragserfüllung und gesetzliche Pflicht (§ 147 AO)', 'bc'],
  ['Einwilligung / berechtigtes Interesse', 'af'],
  ['Article 6(1)(b) and (f) GDPR', 'bf'],
  ['Article 6(1)(f) and a balancing test', 'f'],
  ['point (e) of Article 6(1)', 'e'],
  ['point (a) of Article 9(2)', ''],
  ['Performance of a contract; legitimate interests', 'bf'],
  ['legal-obligation', 'c'],
  ['Article 6.1.b) et c) du RGPD', 'bc'],
  ['article 6, paragraphe 1, point f)', 'f'],
  ['art. 6 § 1 e) RGPD', 'e'],
  ['Exécution d’un contrat, intérêt légitime', 'bf'],
])('%s gives "%s"', (cell, letters) => expect(lettersIn(cell)).toBe(letters));

it.each([
  ['Art. 6 Abs. 1 lit. b DSGVO (Vertrag)', { doubtful: false, saysMore: false }],
  ['Art. 6 Abs. 1 lit. c, § 147 AO', { doubtful: false, saysMore: true }],
  ['Art. 6 Abs. 1 lit. b (Einwilligung)', { doubtful: true, saysMore: true }],
  ['Art. 6 Abs. 1 lit. b?', { doubtful: true }],
])('weighs %s', (cell, reading) => expect(basesIn(cell)).toMatchObject(reading));
