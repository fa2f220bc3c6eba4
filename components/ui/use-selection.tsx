'use client';

import { type ReactElement, useState } from 'react';

export interface Selection {
  chosen: string[];
  /** A box that ticks all of `ids`, and shows a dash when only some are. */
  box(ids: string[], label: string): ReactElement;
}

/** Ids that have left the page leave the selection too. */
export function useSelection(present: string[]): Selection {
  const [ticked, setTicked] = useState(new Set<string>());
  const box: Selection['box'] = (ids, label) => {
    const count = ids.filter((id) => ticked.has(id)).length;
    const toggle = (): void => {
      const next = new Set(ticked);
      for (const id of ids) next[count === ids.length ? 'delete' : 'add'](id);
      setTicked(next);
    };
    const mark = (input: HTMLInputElement | null): void => {
      if (input) input.indeterminate = count > 0 && count < ids.length;
    };
    return (
      <input
        type="checkbox"
        className="mt-0.5"
        aria-label={label}
        checked={count > 0 && count === ids.length}
        onChange={toggle}
        ref={mark}
      />
    );
  };
  return { chosen: present.filter((id) => ticked.has(id)), box };
}
