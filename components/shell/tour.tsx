'use client';

import { usePathname } from 'next/navigation';
import { type ReactElement, useEffect, useState } from 'react';
import { setCookie } from '@/components/ui/cookie';
import { useT } from '@/components/ui/language';
import { Link } from '@/components/ui/page';
import type { Story } from '@/lib/operation/demo-story';

const STEPS = ['record', 'finding', 'lineage', 'fix', 'export', 'verify'] as const;

/** `at` is the cookie, which names the story too: every start of the demo begins the tour anew. */
export function Tour({
  story: { activityId, datasetId },
  at,
}: {
  story: Story;
  at: string | undefined;
}): ReactElement | null {
  const t = useT();
  const path = usePathname();
  const [index, setIndex] = useState(at?.startsWith(activityId) ? Number(at.slice(activityId.length)) : 0);
  useEffect(() => setCookie('tour', `${activityId}${index}`), [activityId, index]);
  const step = STEPS[index];
  if (!step) return null;
  const pages = {
    record: `/register/${activityId}`,
    finding: `/findings?rule=record-drift&activityId=${activityId}`,
    lineage: `/lineage?dataset=${datasetId}`,
    fix: `/register/${activityId}`,
    export: `/register/${activityId}`,
    verify: '/exports/verify',
  };
  const isOnTour = [...Object.values(pages), '/exports'].some((page) => page.split('?')[0] === path);
  const buttons = { take: t('activity.takeAll'), approve: t('step.approve'), export: t('exports.new') };
  const go = (to: number, label: string, look: string): ReactElement | undefined =>
    STEPS[to] && (
      <Link href={pages[STEPS[to]]} className={look} onClick={() => setIndex(to)}>
        {label}
      </Link>
    );
  return (
    <section
      aria-label={t('tour.title')}
      className="flex flex-wrap items-center gap-x-6 gap-y-2 rounded-lg border border-accent bg-page px-4 py-3"
    >
      <p className="min-w-0 grow basis-80" aria-live="polite">
        <span className="note block">{t('tour.step', { step: index + 1, steps: STEPS.length })}</span>
        {isOnTour && t.say({ key: `tour.${step}`, values: buttons })}
      </p>
      <div className="flex flex-wrap items-center gap-3">
        {isOnTour && go(index - 1, t('tour.back'), 'button')}
        {isOnTour ? go(index + 1, t('tour.next'), 'button-primary') : go(index, t('tour.resume'), 'button')}
        <button type="button" className="button-link" onClick={() => setIndex(STEPS.length)}>
          {t('tour.end')}
        </button>
      </div>
    </section>
  );
}
