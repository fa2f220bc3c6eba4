'use client';

import type { ReactElement } from 'react';
import type { Opener } from './modal';
import { type Route, useApi } from './use-api';

export function ActionButton({
  label,
  title,
  look = 'button',
  disabled,
  route,
  body,
}: Opener & { route: Route; body?: object }): ReactElement {
  const api = useApi();
  return (
    <>
      <button
        type="button"
        className={look}
        disabled={disabled || api.busy}
        aria-label={title && `${label}: ${title}`}
        onClick={() => api.send(route, body)}
      >
        {label}
      </button>
      {api.error && (
        <span role="alert" className="text-bad">
          {api.error}
        </span>
      )}
    </>
  );
}
