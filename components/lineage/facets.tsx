import type { ReactElement } from 'react';
import type { Translator } from '@/lib/language/translate';
import type { ShownFacet } from '@/lib/openlineage/shown-facets';

export function Facets({ facets, t }: { facets: ShownFacet[]; t: Translator }): ReactElement {
  if (facets.length === 0) return <p className="text-quiet">{t('facets.none')}</p>;
  return (
    <div>
      {facets.map(({ owner, dataset, name, json }, index) => (
        <details key={String(index)} className="border-t border-rule py-1.5">
          <summary>
            {name}{' '}
            <span className="note">
              {t(`facets.${owner}`)} {dataset?.name}
            </span>
          </summary>
          <pre className="mt-2">{json}</pre>
        </details>
      ))}
    </div>
  );
}
