'use client';

import { useSearchParams } from 'next/navigation';
import { type ReactElement, useRef } from 'react';
import type { Option } from './field';
import { optionTags } from './options';
import { useChangeQuery } from './use-query';

export interface Filter {
  name: string;
  label: string;
  kind?: 'search' | 'date';
  options?: Option[];
  /** What no choice means. */
  blank?: string;
}

const TYPING_MS = 250;

/** Filters that live in the URL. A change drops `resets`. */
export function Filters({ filters, resets = 'cursor' }: { filters: Filter[]; resets?: string }): ReactElement {
  const changeQuery = useChangeQuery();
  const query = useSearchParams();
  const pending = useRef<ReturnType<typeof setTimeout>>(undefined);
  const change = ({ name, kind }: Filter, value: string): void => {
    clearTimeout(pending.current);
    pending.current = setTimeout(() => changeQuery({ [resets]: null, [name]: value }), kind ? TYPING_MS : 0);
  };
  return (
    <div className="flex flex-wrap items-end gap-3">
      {filters.map((filter) => {
        const { name, label, kind, options, blank } = filter;
        const value = query.get(name) ?? '';
        const common = {
          id: `filter-${name}`,
          defaultValue: value,
          className: 'input max-w-64 text-sm',
          onChange: ({ target }: { target: { value: string } }) => change(filter, target.value),
        };
        return (
          <div key={name} className="flex flex-col gap-1">
            <label htmlFor={common.id} className="note">
              {label}
            </label>
            {options ? (
              <select key={value} {...common}>
                {blank && <option value="">{blank}</option>}
                {optionTags(options)}
              </select>
            ) : (
              <input type={kind} max="9999-12-31" {...common} />
            )}
          </div>
        );
      })}
    </div>
  );
}
