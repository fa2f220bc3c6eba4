import type { ReactElement } from 'react';
import { DeadEnd } from '@/components/shell/dead-end';

export default function NotFound(): ReactElement {
  return <DeadEnd cause="notFound.page" />;
}
