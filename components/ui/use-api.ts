'use client';

import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';
import type { Translator } from '@/lib/language/translate';
import { Problem } from './api';
import { useT } from './language';
import { useLoading } from './loading';

/** From `then`: leave the page as it is. */
export const STAY = Symbol('stay');

export interface Api {
  busy: boolean;
  problem: Problem | null;
  /** Waits for the answer and shows the page afresh, or the page that `then` names. */
  send<Answer>(request: Promise<Answer>, then?: (answer: Answer) => unknown): void;
}

export function problemOf(failure: unknown, t: Translator): Problem {
  return failure instanceof Problem ? failure : new Problem({ detail: t('ui.offline') });
}

export function useApi(): Api {
  const t = useT();
  const router = useRouter();
  const [problem, setProblem] = useState<Problem | null>(null);
  const [busy, transition] = useTransition();
  useLoading(busy);
  const send: Api['send'] = (request, then) =>
    transition(async () => {
      try {
        const answer = await request;
        transition(() => {
          setProblem(null);
          const next = then?.(answer);
          if (next === STAY) return;
          if (typeof next === 'string' && next !== location.pathname + location.search) router.push(next);
          else router.refresh();
        });
      } catch (failure) {
        setProblem(problemOf(failure, t));
      }
    });
  return { busy, problem, send };
}
