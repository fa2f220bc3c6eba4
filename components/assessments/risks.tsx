import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import type { FormField } from '@/components/ui/field';
import { ListDialog } from '@/components/ui/list-dialog';
import { textOptions } from '@/components/ui/options';
import { TableSection } from '@/components/ui/table';
import { LEVELS } from '@/lib/register/assessments/assessment';
import { ratingsOf } from '@/lib/register/assessments/describe';
import type { StandingAssessment } from '@/lib/register/assessments/edit';

interface Props {
  id: string;
  assessment: StandingAssessment;
  editable: boolean;
}

export async function Risks({ id, assessment: { risks, digest }, editable }: Props): Promise<ReactElement> {
  const t = await translator();
  const options = textOptions('level', LEVELS, t);
  // No level is chosen for anybody: the route asks for the first two.
  const rating = (name: 'likelihood' | 'severity' | 'residualLikelihood' | 'residualSeverity'): FormField => ({
    name,
    label: t(`assessment.${name}`),
    options,
  });
  const fields: FormField[] = [
    { name: 'risk', label: t('assessment.risk'), kind: 'paragraph', required: true },
    rating('likelihood'),
    rating('severity'),
    { name: 'measures', label: t('assessment.measures'), kind: 'paragraph' },
    rating('residualLikelihood'),
    rating('residualSeverity'),
  ];
  return (
    <TableSection
      title={t('assessment.risks')}
      rows={risks}
      empty={t('assessment.noRisks')}
      action={
        editable && (
          <ListDialog
            label={t('ui.change')}
            title={t('assessment.risks')}
            intro={t('assessment.risksIntro')}
            route="PATCH /activities/{id}/assessment"
            id={id}
            name="risks"
            fixed={{ seen: digest }}
            fields={fields}
            entries={risks}
          />
        )
      }
      columns={[
        [t('assessment.risk'), ({ risk }) => risk],
        [t('assessment.before'), (one) => ratingsOf(one, t)[0]],
        [t('assessment.measures'), ({ measures }) => measures],
        [t('assessment.residual'), (one) => ratingsOf(one, t)[1]],
      ]}
    />
  );
}
