import { Circle, CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { Link, Section } from '@/components/ui/page';
import type { FirstSteps as Done } from '@/lib/operation/first-steps';

const PAGES: Record<keyof Done, string> = {
  controller: '/settings',
  people: '/settings/people',
  activities: '/register',
  pipeline: '/sources',
  approval: '/register',
  export: '/exports',
};

/** Each ticks itself off. */
export async function FirstSteps({ done }: { done: Done }): Promise<ReactElement> {
  const { t, can } = await visitor();
  const steps = (Object.keys(PAGES) as (keyof Done)[]).filter((step) => step !== 'people' || can('access:manage'));
  return (
    <Section card title={t('start.title')}>
      <ol className="space-y-2">
        {steps.map((step) => (
          <li key={step} className="flex gap-2.5">
            {done[step] ? (
              <CircleCheck size={18} role="img" aria-label={t('start.done')} className="mt-px shrink-0 text-good" />
            ) : (
              <Circle size={18} className="mt-px shrink-0 text-edge" />
            )}
            <div>
              <Link href={PAGES[step]}>{t(`start.${step}`)}</Link>
              <p className="note">{t(`start.${step}.hint`)}</p>
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}
