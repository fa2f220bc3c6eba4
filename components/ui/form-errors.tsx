'use client';

import { createContext, type ReactElement, type ReactNode, use, useLayoutEffect, useRef, useState } from 'react';
import type { Problem } from './api';
import { useT } from './language';

const ProblemContext = createContext<Problem | null>(null);

const isWithin = (field: string, path: string): boolean => `${field}.`.startsWith(`${path}.`);

/** What the route found wrong with the value at this path of the body. */
export function useFieldError(path: string): string | undefined {
  return use(ProblemContext)?.errors.find(({ field }) => isWithin(field, path))?.detail;
}

export function ErrorLine({ error }: { error: string | undefined }): ReactElement | null {
  return error ? (
    <p role="alert" className="rounded-md bg-bad/10 px-3 py-2 text-bad">
      {error}
    </p>
  ) : null;
}

/** The fields within show their own errors. Any that belongs to none of them stands below. */
export function FormErrors({ problem, children }: { problem: Problem | null; children: ReactNode }): ReactElement {
  const t = useT();
  const box = useRef<HTMLDivElement>(null);
  const [line, setLine] = useState<string>();
  useLayoutEffect(() => {
    const marked = [...(box.current?.querySelectorAll<HTMLElement>('[data-invalid]') ?? [])];
    const unplaced = problem?.errors
      .filter(({ field }) => !marked.some(({ dataset }) => isWithin(field, dataset.invalid ?? '')))
      .map(({ field, detail }) => `${field}: ${detail}`);
    setLine(marked.length > 0 ? [t('invalid.fields'), ...(unplaced ?? [])].join(' ') : problem?.message);
    marked[0]?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  }, [problem, t]);
  return (
    <div ref={box} className="space-y-4">
      <ProblemContext value={problem}>{children}</ProblemContext>
      <ErrorLine error={line} />
    </div>
  );
}
