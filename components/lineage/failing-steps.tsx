import type { ReactElement } from 'react';
import { Badge, Link, Section, Table } from '@/components/ui/page';
import type { FailingStep } from '@/lib/explore/traces';
import type { Translator } from '@/lib/language/translate';
import { DatasetLink } from './links';

export function FailingSteps({ steps, t }: { steps: FailingStep[]; t: Translator }): ReactElement | null {
  if (steps.length === 0) return null;
  return (
    <Section title={t('trace.failing')}>
      <Table
        rows={steps}
        empty={null}
        columns={[
          [
            t('label.dataset'),
            (step) => (
              <>
                <DatasetLink dataset={step.dataset} />{' '}
                {step === steps[0] && <Badge tone="bad">{t('trace.first')}</Badge>}
              </>
            ),
          ],
          [t('dataset.distance'), (step) => step.distance],
          [t('trace.since'), (step) => <Link href={`/runs/${step.runKey}`}>{t.time(step.since)}</Link>],
        ]}
      />
    </Section>
  );
}
