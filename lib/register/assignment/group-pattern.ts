import { pluck, sortedSet } from '@/lib/base/collections';
import type { Name } from '@/lib/openlineage/naming';

export interface ProposedPattern {
  pattern: Name;
  /** It catches the group's name and nothing beyond. */
  exact: boolean;
}

/** The one name, or what all begin with up to a separator, so that `dag.*` never becomes `dag*`. */
function covering(names: string[]): string {
  const [first = '', ...others] = sortedSet(names);
  const last = others.at(-1);
  if (last === undefined) return first;
  const starts = Array.from(first.matchAll(/[._\-/: ]/g), ({ index }) => first.slice(0, index + 1));
  return `${starts.findLast((start) => last.startsWith(start)) ?? ''}*`;
}

/** `family` says that `head` is the DAG or project of the jobs, rather than the start of their names. */
export function proposePattern(
  head: { namespace: string; name: string | null },
  family: boolean,
  jobs: Name[],
): ProposedPattern {
  const { namespace, name } = head;
  // Children follow their parent, so a rule that catches the head of a family is enough.
  const parent = family && jobs.find((job) => job.namespace === namespace && job.name === name);
  const caught = parent ? [parent] : jobs;
  const pattern = { namespace: covering(pluck(caught, 'namespace')), name: covering(pluck(caught, 'name')) };
  const within =
    name !== null && pattern.namespace === namespace && pattern.name.startsWith(family ? `${name}.` : name);
  return { pattern, exact: caught.length === 1 || within };
}
