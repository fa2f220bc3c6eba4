import { pluck } from '@/lib/base/collections';
import { message } from '@/lib/language/translate';
import { STARTERS } from '../../catalogues/starter-words';
import { bareName, unaccented } from '../../catalogues/term-key';
import { inEea } from '../../record/countries';
import type { Processor } from '../bundle';
import { answersNo, beginsWithNo, folded, saysLacking, saysNone, saysYes } from '../cells/answers';
import { dateAmid } from '../cells/date';
import { itemsIn, linesIn } from '../cells/items';
import { countriesIn } from '../cells/places';
import { transfersIn } from '../cells/transfers';
import type { Cell, Row } from './row';

const KIND = /^((?:in|ex)tern(?:e|al)?(?: \([^()]*\))?|auftragsverarbeiter|processors?|sous-traitants?)(?:: ?|$)/i;
const CONTRACT = /^(.+?)(?: \(| [-–—] |, )((?:AVV?|DPA|AV-Vertrag|Vertrag|contract|contrat)\b[^()]*)\)?$/i;

const SIGNED =
  /\b(avv?|dpa|vertrag|contract|contrat|vom|am|seit|mit|on|since|with|du|le|dated|signed|signe|unterzeichnet|unterschrieben|(ab)?geschlossen|liegt vor|vorhanden|in place|ja|yes|oui|x|nr|art|dsgvo|gdpr)\b/g;

/** It counts only where every word says that there is one: "sent on" and "until" do not. */
function contractIn(text: string, row: Row): Omit<Processor, 'name'> | null {
  if (saysLacking(text) || saysNone(text)) return null;
  const contractSignedOn = dateAmid(text, row.dateOrder);
  const names = row.processors.map(({ name }) => unaccented(bareName(name)));
  const words = unaccented(bareName(text)).replace(/https?:\S+|\b\d\d?\.? \p{L}{3,9}\.? \d{4}/gu, '');
  const isPlain = !/\p{L}/u.test(
    names
      .reduce((rest, name) => rest.replace(name, ''), `${words} ${unaccented(/\(.*/.exec(text)?.[0] ?? '')}`)
      .replace(SIGNED, ''),
  );
  if (!isPlain || (!contractSignedOn && /\d{4}/.test(text)))
    row.doubt('contract', message('doubt.contractUnsure', { text }));
  return isPlain ? { contract: contractSignedOn && /^[\d\s./-]+$/.test(text) ? null : text, contractSignedOn } : null;
}

function readNames(row: Row, cell: Cell): void {
  let kind = /\b(in|ex)tern(e|al)?\b/i.exec(cell.heading)?.[0];
  let whole = true;
  const lines = linesIn(cell.text.replace(/, (?=(in|ex)tern(e|al)?:)/gi, '\n'));
  for (const { text: line } of lines) {
    const [prefix = '', named] = lines.length > 1 || line.includes(':') ? (KIND.exec(line) ?? []) : [];
    kind = named ?? kind;
    const isProcessor = cell.target === 'processors' || /^[aps]/i.test(kind ?? '');
    whole &&= line !== prefix || line.endsWith(':');
    for (const item of itemsIn(line.slice(prefix.length), 'recipient')) {
      if (beginsWithNo(item) || saysYes(item)) {
        whole = false;
        continue;
      }
      const [, name = item, remark] = CONTRACT.exec(item) ?? [];
      const contract = remark ? contractIn(remark, row) : null;
      const isContracted = isProcessor || /^(AV|DPA)/i.test(remark ?? '');
      if (isContracted) row.processors.push({ name, contract: null, contractSignedOn: null, ...contract });
      const detail = [!isProcessor && !STARTERS.find('recipient', name) && kind, !(isContracted && contract) && remark]
        .filter(Boolean)
        .join(', ');
      row.say('recipients', [{ recipient: name, detail: detail || null }]);
    }
  }
  if (whole) row.settle('carried', [cell]);
  else if (row.sections.recipients?.length || /dritte|extern|third part/i.test(cell.text)) row.settle('noted', [cell]);
}

/** A contract goes to the one processor of its row, or to the one on its line. */
function readContracts(row: Row): void {
  const cells = row.cells('contract');
  const [sole, other] = pluck(row.sections.recipients ?? [], 'recipient');
  const lines = pluck(linesIn(row.text('contract')), 'text');
  if (lines.length === 0) return;
  if (lines.every((line) => !contractIn(line, row))) {
    row.settle('noted', cells);
    return;
  }
  if (row.processors.length === 0 && sole && !other)
    row.processors.push({ name: String(sole), contract: null, contractSignedOn: null });
  const { processors } = row;
  const byName = processors.map(({ name }) =>
    lines.find((line) => folded(line).startsWith(folded(bareName(name)) || name)),
  );
  const byLine = cells.length === 1 && lines.length === processors.length ? lines : [];
  const texts = processors.length === 1 ? [lines.join(', ')] : byName.some(Boolean) ? byName : byLine;
  const placed = texts.filter((text, at) => {
    const contract = text && contractIn(text, row);
    return contract && Object.assign(processors[at] ?? {}, contract);
  });
  if (placed.length === 0) row.doubt('contract', message('doubt.contract'));
  else row.settle(processors.length === 1 || placed.length === lines.length ? 'carried' : 'noted', cells);
}

export function readRecipients(row: Row): void {
  const cells = row.cells('recipients', 'processors');
  const none = cells.filter(({ text }) => saysNone(text));
  for (const cell of cells) if (!none.includes(cell)) readNames(row, cell);
  // "No processors" and "no external recipients" leave the others open.
  const general = none.filter(({ target, heading }) => target === 'recipients' && !/\b(in|ex)tern/i.test(heading));
  const isAll = general.length > 0 || none.filter(({ target }) => target === 'recipients').length > 1;
  if (isAll && none.length === cells.length) row.say('recipients', []);
  row.settle(isAll ? 'carried' : 'noted', none);
  readContracts(row);
}

export function readTransfers(row: Row): void {
  const [countries, abroad, safeguards] = [row.text('transfers'), row.text('transferRecipient'), row.text('mechanism')];
  const receivers = saysNone(abroad) ? [] : itemsIn(abroad, 'recipient');
  const onlyReceivers =
    abroad !== '' &&
    (countries === '' || (receivers.length > 0 && countriesIn(countries).codes.length === 0 && !answersNo(countries)));
  const names = pluck(row.sections.recipients ?? [], 'recipient').map(String);
  if (countries || abroad || (safeguards && !saysNone(safeguards))) {
    const { transfers, whole, doubt } = transfersIn(onlyReceivers ? abroad : countries, safeguards);
    if (doubt) row.doubt('transfers', message(`doubt.${doubt}`));
    if (!transfers) return;
    const receiversOf = (detail: string | null, at: number): (string | null)[] => {
      if (!onlyReceivers && receivers.length > 0 && transfers.length === 1) return receivers;
      if (!onlyReceivers && (receivers.length === 1 || receivers.length === transfers.length))
        return [receivers[at] ?? receivers[0] ?? null];
      const meant = names.filter((name) => folded(detail ?? '').startsWith(folded(bareName(name)) || name));
      return [meant.length === 1 ? (meant[0] ?? null) : null];
    };
    const entries = transfers.flatMap((one, at) =>
      receiversOf(one.detail, at).map((recipient) => ({ ...one, recipient })),
    );
    row.say('transfers', entries);
    row.settle(whole ? 'carried' : 'noted', row.cells('transfers', 'mechanism', 'transferRecipient'));
    if (onlyReceivers && !saysYes(countries)) row.settle('noted', row.cells('transfers'));
    if (!onlyReceivers && receivers.some((name) => !entries.some(({ recipient }) => recipient === name))) {
      row.settle('noted', row.cells('transferRecipient'));
      row.doubt('transfers', message('doubt.transferUnclear'));
    }
  } else row.settle('noted', row.cells('mechanism'));
}

/** The third countries that stand beside a recipient's name. */
export function seatsAbroad(recipient: string): string[] {
  return countriesIn(recipient.replace(/^[^(,]*/, '')).codes.filter((code) => !inEea(code));
}
