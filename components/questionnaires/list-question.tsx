'use client';

import { type ReactElement, type ReactNode, useId } from 'react';
import { useT } from '@/components/ui/language';
import { Badge } from '@/components/ui/page';
import type { ListState } from '@/lib/register/questionnaires/questions';

export interface ListAnswer {
  /** All that is offered, ticked or not. */
  offered: string[];
  ticked: string[];
  none: boolean;
  /** Typed, and not yet added. It counts all the same. */
  typed: string;
}

export function firstAnswer({ items, choices, mayBeNone }: ListState): ListAnswer {
  const ticked = items?.map(({ label }) => label) ?? [];
  return {
    offered: [...new Set([...ticked, ...(choices ?? [])])],
    ticked,
    none: mayBeNone && items?.length === 0,
    typed: '',
  };
}

/** Unticking all that was there says "none". Leaving an open question alone says nothing. */
export function labelsOf({ ticked, none, typed }: ListAnswer, { items }: ListState): string[] | null {
  const labels = [...new Set([...ticked, typed.trim()].filter(Boolean))];
  return labels.length > 0 || none || items ? labels : null;
}

function Tick({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange(): void;
  children: ReactNode;
}): ReactElement {
  return (
    <label className="flex min-h-10 items-center gap-3 border-b border-rule py-1">
      <input type="checkbox" checked={checked} onChange={onChange} />
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </label>
  );
}

interface Props {
  state: ListState;
  answer: ListAnswer;
  suggestions: string[];
  onChange(answer: ListAnswer): void;
}

export function ListQuestion({ state, answer, suggestions, onChange }: Props): ReactElement {
  const t = useT();
  const id = useId();
  const { offered, ticked, none, typed } = answer;
  const question = t(`question.${state.question}`);
  const toggle = (label: string): void =>
    onChange({
      ...answer,
      none: false,
      ticked: ticked.includes(label) ? ticked.filter((one) => one !== label) : [...ticked, label],
    });
  const add = (): void => {
    const label = typed.trim();
    if (label)
      onChange({
        offered: [...new Set([...offered, label])],
        ticked: [...new Set([...ticked, label])],
        none: false,
        typed: '',
      });
  };
  return (
    <fieldset className="min-w-0">
      <legend className="font-medium">{question}</legend>
      {offered.map((label) => (
        <Tick key={label} checked={ticked.includes(label)} onChange={() => toggle(label)}>
          {label}{' '}
          {state.items?.some((one) => one.label === label && one.reported) && (
            <Badge tone="warn">{t('questionnaire.reported')}</Badge>
          )}
        </Tick>
      ))}
      {state.mayBeNone && (
        <Tick checked={none} onChange={() => onChange({ ...answer, none: !none, ticked: [], typed: '' })}>
          {t('questionnaire.none')}
        </Tick>
      )}
      {!state.choices && (
        <div className="flex gap-2 pt-2">
          <input
            className="input min-w-0 grow"
            list={id}
            aria-label={`${question} ${t('questionnaire.another')}`}
            placeholder={offered.length > 0 ? t('questionnaire.another') : undefined}
            value={typed}
            onChange={({ target }) => onChange({ ...answer, none: false, typed: target.value })}
            onKeyDown={(event) => {
              if (event.key !== 'Enter') return;
              event.preventDefault();
              add();
            }}
          />
          <button type="button" className="button" aria-label={`${t('questionnaire.add')}: ${question}`} onClick={add}>
            {t('questionnaire.add')}
          </button>
          <datalist id={id}>
            {suggestions.map((one) => (
              <option key={one} value={one} />
            ))}
          </datalist>
        </div>
      )}
    </fieldset>
  );
}
