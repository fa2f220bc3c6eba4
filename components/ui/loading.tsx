'use client';

import { useLinkStatus } from 'next/link';
import { useEffect } from 'react';

let waiting = 0;

/** Shows the bar at the top of the window meanwhile. A `loading.tsx` would turn every 403 and 404 into a 200. */
export function useLoading(pending: boolean): void {
  useEffect(() => {
    if (!pending) return;
    const count = (change: number): void => {
      waiting += change;
      document.documentElement.toggleAttribute('data-loading', waiting > 0);
    };
    count(1);
    return () => count(-1);
  }, [pending]);
}

/** Stands within a link. */
export function LinkLoading(): null {
  useLoading(useLinkStatus().pending);
  return null;
}
