'use client';

import { type ReactElement, type ReactNode, useState } from 'react';

interface Props {
  title: string;
  detail: ReactNode;
  open?: boolean;
  children(): ReactNode;
}

/** Its content is made only once it is opened, so that thousands of folded rows cost nothing. */
export function Disclosure({ title, detail, open: initially = false, children }: Props): ReactElement {
  const [open, setOpen] = useState(initially);
  return (
    <details className="min-w-0 grow" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="marker:text-quiet">
        <span className="font-medium">{title}</span> <span className="ml-2 text-quiet">{detail}</span>
      </summary>
      {open && children()}
    </details>
  );
}
