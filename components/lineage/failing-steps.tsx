import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, Link } from '@/components/ui/page';
import { TableSection } from '@/components/ui/table';
import type { FailingStep } from '@/lib/explore/traces';
import { DatasetLink } from './links';

export async function FailingSteps({ steps }: { steps: FailingStep[] }): Promise<ReactElement> {
  const t = await translator();

  const dataset = (step: FailingStep): ReactElement => (
    <>
      <DatasetLink dataset={step.dataset} /> {step === steps[0] && <Badge tone="bad">{t('trace.first')}</Badge>}
    </>
  );
  return (
    <TableSection
      title={t('trace.failing')}
      rows={steps}
      columns={[
        [t('label.dataset'), dataset],
        [t('dataset.distance'), (step) => step.distance],
        [t('trace.since'), (step) => <Link href={`/runs/${step.runKey}`}>{t.time(step.since)}</Link>],
      ]}
    />
  );
}
