'use client';

import { type ReactElement, useState } from 'react';
import { type Call, callApi, type Route } from './api';
import type { Opener } from './modal';
import { useApi } from './use-api';

interface Props extends Opener {
  /** Shown once it has worked. */
  done?: string;
}

export function ActionButton<Name extends Route>(props: Props & Call<Name>): ReactElement {
  const { label, title, look = title ? 'button-link' : 'button', disabled, done } = props;
  const api = useApi();
  const [worked, setWorked] = useState(false);
  return (
    <>
      <button
        type="button"
        className={look}
        disabled={disabled || api.busy}
        aria-label={title && `${label}: ${title}`}
        onClick={() => api.send(callApi<Name>(props), () => setWorked(true))}
      >
        {label}
      </button>
      {done && <output className="text-good">{worked && !api.problem && !api.busy && done}</output>}
      {api.problem && (
        <span role="alert" className="text-bad">
          {api.problem.message}
        </span>
      )}
    </>
  );
}
