import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { Fact, Lines } from '@/components/ui/page';
import { UndoButton } from '@/components/ui/row-actions';
import { uniqueBy } from '@/lib/base/collections';
import type { Catalogue } from '@/lib/register/catalogues/catalogue';
import { fromClaims } from '@/lib/register/evidence/claims';
import type { DatasetEvidence } from '@/lib/register/evidence/dataset-evidence';
import { proposalInWords } from '@/lib/register/record/form';
import { originInWords, wordingFor } from '@/lib/register/record/wording';

interface Props {
  evidence: DatasetEvidence;
  catalogue: Catalogue;
}

/** What all the tags and decisions on a dataset add up to. */
export async function PersonalData({ evidence, catalogue }: Props): Promise<ReactElement> {
  const { t, can } = await visitor();
  const wording = wordingFor(t, catalogue);
  const entries = uniqueBy(
    fromClaims(evidence, catalogue).map((one) => ({ text: proposalInWords(one, wording), origin: one.origin })),
    ({ text }) => text,
  );
  const counted = entries.map(({ text, origin }) => (
    <span key={text}>
      {text} <span className="note">{originInWords(origin, t)}</span>
    </span>
  ));
  const answers = evidence.classifications.map(({ id, body: { category, accepted }, by }) => {
    const name = wording.term('data', category);
    return (
      <span key={id}>
        {t(accepted ? 'dataset.accepted' : 'dataset.dismissed', { category: name, by: by.name })}{' '}
        {can('register:manage') && <UndoButton title={name} route="DELETE /suggestions/{id}/answer" id={id} />}
      </span>
    );
  });
  return (
    <>
      <Fact label={t('dataset.counts')}>{counted.length > 0 && <Lines lines={counted} />}</Fact>
      <Fact label={t('dataset.answers')}>{answers.length > 0 && <Lines lines={answers} />}</Fact>
    </>
  );
}
