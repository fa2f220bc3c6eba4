'use client';

import { usePathname, useRouter, useSearchParams } from 'next/navigation';
import { type ReactElement, useRef } from 'react';
import type { Option } from './field';
import { withQuery } from './page';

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
  const router = useRouter();
  const path = usePathname();
  const query = useSearchParams();
  const pending = useRef<ReturnType<typeof setTimeout>>(undefined);
  const change = ({ name, kind }: Filter, value: string): void => {
    const url = (): string =>
      withQuery(path, {
        ...Object.fromEntries(new URLSearchParams(location.search)),
        cursor: null,
        [resets]: null,
        [name]: value,
      });
    clearTimeout(pending.current);
    pending.current = setTimeout(() => router.replace(url(), { scroll: false }), kind ? TYPING_MS : 0);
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
                {options.map((option) => (
                  <option key={option.value} value={option.value}>
                    {option.label}
                  </option>
                ))}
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
