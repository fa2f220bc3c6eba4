import { fullName } from '@/lib/openlineage/naming';
import { periodInWords } from '@/lib/register/record/period';
import type { Rule } from '../rule';

export const retentionOutlived: Rule<'retention-outlived'> = {
  id: 'retention-outlived',
  kind: 'drift',
  severity: 'medium',
  onOutlivingCopy: ({ copy, source, activityId, inWords }) => [
    {
      subject: { dataset: { namespace: copy.namespace, name: copy.name } },
      activityId,
      details: inWords(({ t }) => [source, copy].map((one) => `${fullName(one)}: ${periodInWords(one.period, t)}`)),
    },
  ],
  texts: {
    name: ['Copy kept too long', 'Kopie zu lange gespeichert'],
    headline: [
      '{subject} is kept longer than its source allows',
      '{subject} wird länger gespeichert, als seine Quelle erlaubt',
    ],
    why: [
      'Data that is deleted at its source lives on in the copy.',
      'Was in der Quelle gelöscht wird, besteht in der Kopie fort.',
    ],
    touches: ['Storage limitation, Art. 5(1)(e)', 'Speicherbegrenzung, Art. 5 Abs. 1 lit. e'],
    closes: [
      'Shorten the copy’s period, or dismiss the finding with the ground for keeping it.',
      'Die Frist der Kopie verkürzen oder die Feststellung mit dem Grund der Aufbewahrung verwerfen.',
    ],
  },
};
