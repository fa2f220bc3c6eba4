'use client';

import type { ReactElement } from 'react';
import { useState } from 'react';
import type { Opener } from './modal';
import { type Route, useApi } from './use-api';

export function ActionButton({
  label,
  title,
  look = 'button',
  disabled,
  route,
  body,
  done,
}: Opener & { route: Route; body?: object; done?: string }): ReactElement {
  const api = useApi();
  const [worked, setWorked] = useState(false);
  return (
    <>
      <button
        type="button"
        className={look}
        disabled={disabled || api.busy}
        aria-label={title && `${label}: ${title}`}
        onClick={() => api.send(route, body, () => setWorked(true))}
      >
        {label}
      </button>
      {done && <output className="text-good">{worked && !api.error && !api.busy && done}</output>}
      {api.error && (
        <span role="alert" className="text-bad">
          {api.error}
        </span>
      )}
    </>
  );
}
