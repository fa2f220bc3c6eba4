import { sortedSet } from '@/lib/base/collections';
import { oncePerText } from '@/lib/base/memo';
import { fitsPattern } from '@/lib/base/pattern';
import { foldSeries, withoutDates } from './fold-series';
import { foldNamespace } from './fold-systems';
import { canonicalNamespace, fullName, type Name } from './naming';
import { withoutSecrets } from './secrets';

// A pattern that was written for one spelling of a name goes on fitting once the name is folded.

const spellingsOfNamespace = oncePerText(2 ** 16, (pattern): string[] => {
  const folded = foldNamespace(withoutSecrets(pattern));
  // A star at the end of the host stands for the port too.
  return sortedSet([pattern, canonicalNamespace(pattern), folded, folded.replace(/\*:\d+$/, '*')]);
});

export function fitsNamespace(pattern: string, namespace: string): boolean {
  return spellingsOfNamespace(pattern).some((one) => fitsPattern(one, namespace));
}

export function fitsJobName(pattern: string, name: string): boolean {
  return fitsPattern(pattern, name) || (name.includes('*') && fitsPattern(withoutDates(pattern), name));
}

/** A pattern is a namespace, or a namespace, a slash and a name. */
export function namePattern(pattern: string): (name: Name) => boolean {
  const [, namespace, name] =
    (pattern.includes('://') ? /^(.+?:\/\/[^/]*)\/(.+)$/s : /^([^/]+)\/(.+)$/s).exec(pattern) ?? [];
  const names = namespace && name ? [name, foldSeries({ namespace, name }).name] : [];
  // `s3://lake/*` folds to the bucket's root, and `postgres://db/shop` to a namespace that holds more than it names.
  const spellings = sortedSet(
    namespace && !/[;?]/.test(pattern)
      ? [
          pattern,
          canonicalNamespace(pattern),
          ...spellingsOfNamespace(namespace).flatMap((one) =>
            names.map((own) => fullName({ namespace: one, name: own })),
          ),
          ...(/^jdbc:/i.test(pattern) ? [`${foldNamespace(pattern)}/${name}.*`] : []),
        ]
      : spellingsOfNamespace(pattern),
  );
  return (given) => spellings.some((one) => fitsPattern(one, given.namespace) || fitsPattern(one, fullName(given)));
}
