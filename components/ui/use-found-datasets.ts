'use client';

import { useEffect, useState } from 'react';
import { callApi } from './api';
import type { Option } from './field';
import { useT } from './language';
import { datasetOption } from './options';
import { problemOf } from './use-api';

const SHOWN = 20;
const TYPING_MS = 200;
/** As a row shows it, and as it gets copied. */
const LABEL = /^\/?(.+) \((\S+:\/\/\S*)\)$/;

/** The first datasets whose names hold `q`, and a sentence if there are more, none, or no answer. */
export function useFoundDatasets(q: string): { options: Option[]; note?: string } {
  const t = useT();
  const [found, setFound] = useState<ReturnType<typeof useFoundDatasets>>({ options: [] });
  useEffect(() => {
    let isCurrent = true;
    const search = (): Promise<typeof found> =>
      callApi({ route: 'GET /datasets', query: { q: q.replace(LABEL, '$2/$1'), limit: SHOWN } }).then(
        ({ items, total }) => ({
          options: items.map(datasetOption),
          note:
            total > SHOWN ? t('ui.narrow', { shown: SHOWN, total }) : total === 0 && q ? t('ui.noMatch') : undefined,
        }),
        (failure) => ({ options: [], note: problemOf(failure, t).message }),
      );
    const timer = setTimeout(() => search().then((answer) => isCurrent && setFound(answer)), q ? TYPING_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [q, t]);
  return found;
}
