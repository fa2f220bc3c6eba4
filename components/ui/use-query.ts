import { useRouter } from 'next/navigation';
import { useTransition } from 'react';
import { useLoading } from './loading';
import { withQuery } from './page';

/** Gives a function that changes the URL's query and goes back to the list's first page. */
export function useChangeQuery(): (changes: Record<string, string | null>) => void {
  const router = useRouter();
  const [pending, transition] = useTransition();
  useLoading(pending);
  return (changes) => {
    const present = Object.fromEntries(new URLSearchParams(location.search));
    transition(() =>
      router.replace(withQuery(location.pathname, { ...present, cursor: null, ...changes }), { scroll: false }),
    );
  };
}
