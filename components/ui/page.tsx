import { AlertTriangle, Check, Circle, CircleDot, X } from 'lucide-react';
import NextLink from 'next/link';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { LinkLoading } from './loading';

export type Tone = 'plain' | 'info' | 'good' | 'warn' | 'bad';

const TONES = {
  plain: ['text-quiet bg-wash', Circle],
  info: ['text-accent bg-accent/10', CircleDot],
  good: ['text-good bg-good/10', Check],
  warn: ['text-warn bg-warn/10', AlertTriangle],
  bad: ['text-bad bg-bad/10', X],
} as const;

/** Every page is made per request, so prefetching a table's worth of links would only load the server. */
export function Link({ className = 'link', children, ...rest }: ComponentProps<typeof NextLink>): ReactElement {
  return (
    <NextLink prefetch={false} className={className} {...rest}>
      {children}
      <LinkLoading />
    </NextLink>
  );
}

export function ButtonLink({ href, label }: { href: string; label: string }): ReactElement {
  return (
    <Link className="button" href={href}>
      {label}
    </Link>
  );
}

export function withQuery(path: string, query: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** The parts that are there, with dots between them. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function DocumentTitle({ title }: { title: string }): ReactElement {
  return <title>{dotted(title, 'Nachweis')}</title>;
}

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactElement {
  const [colours, Icon] = TONES[tone];
  return (
    <span
      className={`inline-flex items-center gap-1 rounded sm:whitespace-nowrap px-1.5 py-0.5 text-xs font-medium ${colours}`}
    >
      <Icon size={11} strokeWidth={2.6} className="shrink-0" />
      {children}
    </span>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactElement {
  return (
    <div className={`flex flex-wrap items-center gap-x-4 gap-y-2 rounded-md px-3 py-2 ${TONES[tone][0]}`}>
      {children}
    </div>
  );
}

interface PageHeaderProps {
  title: string;
  above?: ReactNode;
  lead?: ReactNode;
  tabs?: [href: string, label: string][];
  /** The `href` of the open tab. */
  current?: string;
  /** The page's actions. */
  children?: ReactNode;
}

/** Every page has one. It also gives the browser the page's title. */
export function PageHeader({ title, above, lead, tabs = [], current, children }: PageHeaderProps): ReactElement {
  const tab = tabs.find(([href]) => href === current)?.[1];
  return (
    <>
      <DocumentTitle title={dotted(tab !== title && tab, title)} />
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 grow basis-80 space-y-1">
          {above && <div className="note">{above}</div>}
          <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
          {lead && <div className="flex max-w-3xl flex-wrap items-center gap-2 text-quiet">{lead}</div>}
        </div>
        <div className="flex min-w-0 flex-wrap items-center gap-2">{children}</div>
      </div>
      {tabs.length > 1 && <Tabs tabs={tabs} current={current} />}
    </>
  );
}

interface SectionProps {
  title: string;
  action?: ReactNode;
  /** Stands in a frame. */
  card?: boolean;
  children: ReactNode;
}

export function Section({ title, action, card, children }: SectionProps): ReactElement {
  return (
    <section className={`min-w-0 space-y-2 ${card ? 'card' : ''}`} aria-label={title}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h2 className="text-[15px] font-semibold">{title}</h2>
        <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-2">{action}</div>
      </div>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactElement {
  return <div className="rounded-lg border border-dashed border-rule px-6 py-8 text-center text-quiet">{children}</div>;
}

function Tabs({ tabs = [], current }: Pick<PageHeaderProps, 'tabs' | 'current'>): ReactElement {
  return (
    <div className="flex flex-wrap gap-x-5 border-b border-rule">
      {tabs.map(([href, label]) => (
        <Link
          key={href}
          href={href}
          aria-current={href === current ? 'page' : undefined}
          className="-mb-px border-b-2 border-transparent py-2 text-quiet hover:text-ink aria-[current]:border-accent aria-[current]:font-medium aria-[current]:text-ink"
        >
          {label}
        </Link>
      ))}
    </div>
  );
}

interface FactProps {
  label: string;
  note?: string | null;
  action?: ReactNode;
  id?: string;
  children: ReactNode;
}

/** A labelled row with an optional "Change" link. Rows stand in a `dl`, and one with nothing to show is left out. */
export function Fact({ label, note, action, id, children }: FactProps): ReactElement | null {
  if (!children && !action) return null;
  return (
    <div id={id} className="flex gap-x-4 gap-y-1 border-t border-rule py-2.5 max-sm:flex-wrap">
      <dt className="w-full shrink-0 font-medium sm:w-1/3 sm:max-w-52">
        {label}
        {note && <div className="note font-normal">{note}</div>}
      </dt>
      <dd className="min-w-0 grow basis-0 space-y-1.5 whitespace-pre-line">{children}</dd>
      {action && <dd className="-my-0.5">{action}</dd>}
    </div>
  );
}

export function Lines({ lines, className = '' }: { lines: ReactNode[]; className?: string }): ReactElement {
  return (
    <ul className={`space-y-0.5 ${className}`}>
      {lines.map((line, index) => (
        <li key={String(index)}>{line}</li>
      ))}
    </ul>
  );
}
