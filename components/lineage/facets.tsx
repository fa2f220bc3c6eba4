import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import type { ShownFacet } from '@/lib/openlineage/shown-facets';

export async function Facets({ facets }: { facets: ShownFacet[] }): Promise<ReactElement> {
  const { t, can } = await visitor();
  if (facets.length === 0)
    return <p className="text-quiet">{t(can('events:raw') ? 'facets.none' : 'facets.withheld')}</p>;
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
