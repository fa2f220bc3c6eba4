'use client';

import type { ReactElement } from 'react';
import { DeadEnd } from '@/components/shell/dead-end';

export default function Fault(): ReactElement {
  return <DeadEnd cause="refusal.fault" />;
}
