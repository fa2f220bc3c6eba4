'use client';

import { useRouter } from 'next/navigation';
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Option } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { Link } from '@/components/ui/page';
import { useSelection } from '@/components/ui/use-selection';
import type { Shown } from '@/lib/findings/decisions/seen';
import { CommentButton, DecisionButtons } from './decision-buttons';

export interface IncidentRow {
  findings: Shown[];
  href: string;
  headline: string;
  current: boolean;
  badges: ReactNode;
}

const idsIn = (findings: Shown[]): string[] => findings.map(({ seen }) => seen.id);

/** With no `people` the reader may not decide. While there is a selection, no key acts on the open finding. */
export function IncidentList({ rows, people }: { rows: IncidentRow[]; people: Option[] | null }): ReactElement {
  const t = useT();
  const router = useRouter();
  const list = useRef<HTMLUListElement>(null);
  const bar = useRef<HTMLElement>(null);
  const [triedResolving, setTriedResolving] = useState(false);
  const listed = rows.flatMap(({ findings }) => findings);
  const all = idsIn(listed);
  const { chosen, box } = useSelection(all);
  const ticked = new Set(chosen);
  const selection = listed.filter(({ seen }) => ticked.has(seen.id));

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const busy =
        document.querySelector('[role=dialog]') ||
        (event.target as Element).closest('textarea, select, input:not([type=checkbox])');
      if (busy || event.ctrlKey || event.metaKey || event.altKey || !/^[a-z]$/.test(event.key)) return;
      event.preventDefault();
      setTriedResolving(event.key === 'r');
      const at = rows.findIndex((row) => row.current);
      const target = event.key === 'j' ? at + 1 : event.key === 'k' ? at - 1 : -1;
      const row = rows[target];
      if (row) {
        list.current?.children[target]?.querySelector('a')?.focus();
        router.replace(row.href, { scroll: false });
      } else if (event.key === 'x') list.current?.children[at]?.querySelector('input')?.click();
      else (bar.current ?? document).querySelector<HTMLElement>(`[aria-keyshortcuts=${event.key}]`)?.click();
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, [rows, router, list]);

  return (
    <div className="min-w-0">
      {people && (
        <div className="flex h-9 items-center gap-3 px-2 text-quiet">
          {box(all, t('ui.selectAll'))} {t('ui.selected', { count: chosen.length })}
        </div>
      )}
      {people && chosen.length > 0 && (
        <section
          ref={bar}
          aria-label={t('findings.selection')}
          className="fixed bottom-5 left-1/2 z-10 flex w-max max-w-[95vw] -translate-x-1/2 flex-wrap items-center gap-2 rounded-xl border border-rule bg-page p-3 shadow-xl"
        >
          <span className="px-1 font-medium">{t('ui.selected', { count: chosen.length })}</span>
          <DecisionButtons findings={selection} people={people} />
          <CommentButton ids={chosen} />
          {triedResolving && selection.some(({ resolvable }) => !resolvable) && (
            <p role="alert" className="w-0 min-w-full px-1 text-bad">
              {t('refusal.closes-itself')}
            </p>
          )}
        </section>
      )}
      <ul ref={list} className="max-h-[45vh] overflow-y-auto lg:max-h-[72vh]">
        {rows.map(({ findings, href, headline, current, badges }) => (
          <li
            key={href}
            className={`flex gap-3 border-t border-rule p-2 ${current ? 'bg-wash shadow-[inset_2px_0_var(--color-accent)]' : ''}`}
          >
            {people && box(idsIn(findings), headline)}
            <Link
              href={href}
              scroll={false}
              aria-current={current}
              className="block min-w-0 grow space-y-1 wrap-anywhere"
            >
              <span className="line-clamp-3">{headline}</span>
              {badges}
            </Link>
          </li>
        ))}
      </ul>
      <p className="note border-t border-rule p-2 max-sm:hidden">{t('findings.keys')}</p>
    </div>
  );
}
