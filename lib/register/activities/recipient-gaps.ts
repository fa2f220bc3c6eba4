import { DAY_MS, isoDate } from '@/lib/base/time';
import type { Attachment } from '../attachments/attachment';
import type { Context } from '../catalogues/context';
import { chainOf, unlistedAbroad } from '../record/chain';
import { inEea, mechanismHolds } from '../record/countries';
import type { ActivityRecord } from '../record/record';
import type { Gap } from './completeness';

const ENDING_DAYS = 60;
/** These hold only where the law of the destination lets them (CJEU C-311/18). */
const CONTRACTUAL = ['standard-clauses', 'binding-corporate-rules', 'other-safeguards'];

/** What is lacking anywhere down the chain of recipients. */
export function recipientGaps(
  record: ActivityRecord,
  { catalogue, adequacy, attachments }: Context,
  date: string,
): Gap[] {
  const gaps: Gap[] = [];
  const check = (failed: unknown, code: Gap['code'], recipient: string): void => {
    if (failed) gaps.push({ code, section: 'recipients', entry: { recipient, detail: null } });
  };
  const hasFile = (id: string, topic: Attachment['topic']): boolean =>
    attachments.some(
      (one) => one.topic === topic && one.recipientId && catalogue.resolve('recipient', one.recipientId) === id,
    );
  for (const { recipient, engagedBy, entry, country } of unlistedAbroad(record, catalogue)) {
    check(!engagedBy, 'transfer-unlisted', recipient);
    check(
      engagedBy && !(entry?.mechanism && mechanismHolds(entry.mechanism, country, adequacy, date)),
      'transfer-onward',
      recipient,
    );
  }
  for (const { recipient, engagedBy, entry, country } of chainOf(record, catalogue)) {
    check(engagedBy && !country, 'sub-processor-unplaced', recipient);
    if (!entry) continue;
    const { recipientType, contractSignedOn, contractEndsOn, mechanism, transferAssessedOn } = entry;
    const listed =
      record.transfers?.filter((one) => one.recipient && catalogue.resolve('recipient', one.recipient) === recipient) ??
      [];
    const isContractual = [...listed, { country, mechanism }].some(
      (one) => one.country && !inEea(one.country) && CONTRACTUAL.includes(one.mechanism ?? ''),
    );
    check(
      isContractual &&
        !(transferAssessedOn && transferAssessedOn <= date) &&
        !hasFile(recipient, 'transfer-assessment'),
      'transfer-unassessed',
      recipient,
    );
    // A sub-processor's contract is with the processor, not with us.
    if (recipientType !== 'processor' || engagedBy) continue;
    const isSigned = contractSignedOn ? contractSignedOn <= date : hasFile(recipient, 'contract');
    check(!isSigned, 'processor-uncontracted', recipient);
    if (isSigned && contractEndsOn && contractEndsOn <= isoDate(Date.parse(date) + ENDING_DAYS * DAY_MS))
      check(true, contractEndsOn < date ? 'contract-ended' : 'contract-ending', recipient);
  }
  return gaps;
}
