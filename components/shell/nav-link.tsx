'use client';

import { usePathname } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import { Link } from '@/components/ui/page';

interface Props {
  href: string;
  also?: string[];
  children: ReactNode;
}

/** Current while the path starts with `href` or one of `also`. */
export function NavLink({ href, also = [], children }: Props): ReactElement {
  const section = `/${usePathname().split('/')[1]}`;
  return (
    <Link
      href={href}
      aria-current={[href, ...also].includes(section) ? 'page' : undefined}
      className="flex h-8 items-center gap-2.5 rounded-md px-2 text-quiet hover:text-ink aria-[current]:bg-rule/70 aria-[current]:font-medium aria-[current]:text-ink"
    >
      {children}
    </Link>
  );
}
