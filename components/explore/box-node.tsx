'use client';

import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import {
  BookOpen,
  Brain,
  ChartColumn,
  Columns3,
  Database,
  Eye,
  EyeOff,
  File,
  Layers,
  type LucideIcon,
  Radio,
  Server,
  Table2,
  Users,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge, Link } from '@/components/ui/page';
import type { Box, PlacedBox } from '@/lib/explore/drawing';
import { SIZES } from '@/lib/explore/sizes';

const ICONS = new Map<string | null, LucideIcon>(
  Object.entries({
    table: Table2,
    view: Eye,
    file: File,
    topic: Radio,
    stream: Radio,
    model: Brain,
    dashboard: ChartColumn,
    activity: BookOpen,
    system: Server,
    recipient: Users,
    internal: Users,
    group: Layers,
    hidden: EyeOff,
  }),
);
const LOOKS: Record<Box['look'], string> = {
  plain: 'border-edge/60 bg-page',
  focus: 'border-accent bg-page ring-2 ring-accent/30',
  accent: 'border-accent bg-page',
  group: 'border-edge/60 bg-wash shadow-[4px_4px_0_var(--color-rule)]',
  hidden: 'border-dashed border-edge bg-rule text-ink',
};

export function BoxNode({ data: { box } }: NodeProps<Node<{ box: PlacedBox }>>): ReactElement {
  const { title, lines, head, subtitle, type, look, marks, href, steps, columns, columnsToggle, moreColumns } = box;
  const Icon = ICONS.get(type) ?? ICONS.get(look) ?? Database;
  const name = lines.map((line, at) => (
    <span key={String(at)} className="block truncate">
      {line}
    </span>
  ));
  return (
    <div className={`pointer-events-auto size-full rounded-lg border text-xs ${LOOKS[look]}`}>
      {/* The canvas draws no arrow without these. */}
      <Handle type="target" position={Position.Left} isConnectable={false} className="opacity-0" />
      <Handle type="source" position={Position.Right} isConnectable={false} className="opacity-0" />
      <div className="px-2.5 leading-4" style={{ height: head, paddingTop: SIZES.padding - 1 }}>
        <div className="flex items-start gap-1.5 font-medium">
          <Icon size={13} className="mt-0.5 shrink-0 text-quiet" />
          {href ? (
            <Link href={href} scroll={false} title={title} aria-label={title} className="min-w-0 hover:text-accent">
              {name}
            </Link>
          ) : (
            <span className="min-w-0" title={title}>
              {name}
            </span>
          )}
        </div>
        <div className="truncate text-[11px] text-quiet" title={subtitle}>
          {subtitle}
        </div>
        <div className="flex items-center gap-1 [&>span]:px-1 [&>span]:py-0 [&>span]:text-[10px]">
          {marks.map(({ tone, label }) => (
            <Badge key={label} tone={tone}>
              {label}
            </Badge>
          ))}
          {columnsToggle && (
            <Link
              href={columnsToggle.href}
              scroll={false}
              aria-label={columnsToggle.label}
              title={columnsToggle.label}
              className="ml-auto p-0.5 text-quiet hover:text-accent"
            >
              <Columns3 size={14} />
            </Link>
          )}
        </div>
      </div>
      {columns.map((column) => (
        <div key={column.name} style={{ height: SIZES.row }}>
          <Link
            href={column.href}
            scroll={false}
            aria-current={column.lit}
            className="block truncate border-t border-rule px-3.5 leading-5 hover:text-accent aria-[current=true]:bg-accent/10 aria-[current=true]:font-semibold aria-[current=true]:text-accent"
          >
            {column.name}
          </Link>
        </div>
      ))}
      {moreColumns && (
        <Link
          href={moreColumns.href}
          scroll={false}
          className="block border-t border-rule px-3.5 leading-5 text-accent"
        >
          {moreColumns.label}
        </Link>
      )}
      {steps.map(({ side, href, text, label }) => (
        <Link
          key={side}
          href={href}
          scroll={false}
          aria-label={label}
          title={label}
          className={`absolute -top-3.5 z-10 min-w-5 rounded-full border border-edge bg-page px-1 text-center text-[11px] leading-5 hover:border-accent hover:text-accent ${side === 'upstream' ? '-left-2.5' : '-right-2.5'}`}
        >
          {text}
        </Link>
      ))}
    </div>
  );
}

export function BorderNode({ data: { title } }: NodeProps<Node<{ title: string }>>): ReactElement {
  return (
    <div className="size-full rounded-lg border-2 border-dashed border-warn/60 bg-warn/5 px-4 pt-2 font-medium text-warn">
      {title}
    </div>
  );
}
