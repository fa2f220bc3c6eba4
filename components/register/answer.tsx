import type { ReactElement, ReactNode } from 'react';
import { translator } from '@/app/_session/visit';
import { Fact, Lines, Notice } from '@/components/ui/page';
import { groupBy, pluck } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { type Answer, FACTS, heldInWords, type Line } from '@/lib/register/answers/answers';
import type { DatasetHolding } from '@/lib/register/answers/holdings';
import { SOURCES } from '@/lib/register/answers/involved';
import type { Wording } from '@/lib/register/record/wording';

function bySource(lines: Line[], t: Translator): ReactNode {
  const groups = groupBy(lines, ({ source }) => source);
  return SOURCES.filter((source) => groups.has(source)).map((source) => (
    <div key={source}>
      {pluck(groups.get(source) ?? [], 'text').join(' · ')}{' '}
      <span className={source === 'suggested' ? 'note text-warn' : 'note'}>({t(`source.${source}`)})</span>
    </div>
  ));
}

export function holdsOf({ holds, impersonal }: DatasetHolding, wording: Wording): ReactNode {
  const { t } = wording;
  if (impersonal) return <span className="text-quiet">{t('answers.impersonal')}</span>;
  const lines = holds.map((held) => ({ text: heldInWords(held, wording), source: held.source }));
  return lines.length > 0 ? bySource(lines, t) : <span className="text-warn">{t('label.unknown')}</span>;
}

export async function AnswerFacts({ facts, unknown }: Pick<Answer, 'facts' | 'unknown'>): Promise<ReactElement> {
  const t = await translator();
  return (
    <>
      <dl>
        {FACTS.filter((fact) => facts[fact].length > 0).map((fact) => (
          <Fact key={fact} label={t(`sheet.${fact}`)}>
            {bySource(facts[fact], t)}
          </Fact>
        ))}
      </dl>
      {unknown.length > 0 && (
        <Notice tone="warn">
          <Lines lines={unknown} className="min-w-0 break-words" />
        </Notice>
      )}
    </>
  );
}
