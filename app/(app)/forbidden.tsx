import type { ReactElement } from 'react';
import { DeadEnd } from '@/components/shell/dead-end';

export default function Forbidden(): ReactElement {
  return <DeadEnd cause="shell.forbidden" />;
}
