'use client';

import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';
import { useT } from './language';

/** A method and a path under /api/v1, such as "POST /exports". */
export type Route = `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;

export class Problem extends Error {
  readonly code: string;

  constructor({ detail, code }: { detail: string; code: string }) {
    super(detail);
    this.code = code;
  }
}

export async function callApi<Answer>(route: Route, body?: unknown): Promise<Answer> {
  const [method, path] = route.split(' ');
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Problem(answer);
  return answer;
}

export interface Api {
  busy: boolean;
  error: string | null;

  /** Calls the route and shows the page afresh, or the page that `then` names. */
  send<Answer>(route: Route, body: unknown, then?: (answer: Answer) => unknown): void;
}

export function useApi(): Api {
  const [t, router] = [useT(), useRouter()];
  const [error, setError] = useState<string | null>(null);
  const [busy, transition] = useTransition();
  const send: Api['send'] = (route, body, then) =>
    transition(async () => {
      try {
        const answer = await callApi<never>(route, body);
        transition(() => {
          setError(null);
          const next = then?.(answer);
          if (typeof next === 'string' && next !== location.pathname + location.search) router.push(next);
          else router.refresh();
        });
      } catch (failure) {
        setError(failure instanceof Problem ? failure.message : t('ui.offline'));
      }
    });
  return { busy, error, send };
}
