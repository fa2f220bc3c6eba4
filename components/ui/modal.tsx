'use client';

import * as Dialog from '@radix-ui/react-dialog';
import { type ReactElement, type ReactNode, useState } from 'react';
import { FormErrors } from './form-errors';
import { useT } from './language';
import type { Api } from './use-api';

export interface Opener {
  label: string;
  /** What the button acts on, where it stands in a row. It then looks like a link. */
  title?: string;
  intro?: string;
  look?: 'button' | 'button-primary' | 'button-link';
  disabled?: boolean;
  /** A key that opens it, on pages that listen for keys. */
  shortcut?: string;
}

/** The content is made anew at each opening, so that it starts from the page's present values. */
export function Modal(props: Opener & { children(close: () => void): ReactNode }): ReactElement {
  const { label, title, intro, look = title ? 'button-link' : 'button', disabled, shortcut, children } = props;
  const [open, setOpen] = useState(false);
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger
        className={look}
        aria-keyshortcuts={shortcut}
        disabled={disabled}
        aria-label={title && `${label}: ${title}`}
      >
        {label}
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-20 overflow-y-auto bg-black/45 px-4 py-[7vh]">
          <Dialog.Content
            onInteractOutside={(event) => event.preventDefault()}
            // In a search box it empties that, and must not throw the form away.
            onEscapeKeyDown={(event) => (event.target as Element).matches('[type=search]') && event.preventDefault()}
            className="mx-auto max-w-2xl space-y-4 rounded-xl border border-rule bg-page p-6 shadow-xl"
          >
            <div className="space-y-1">
              <Dialog.Title className="text-base font-semibold">{title ?? label}</Dialog.Title>
              <Dialog.Description className="text-quiet">{intro}</Dialog.Description>
            </div>
            {children(() => setOpen(false))}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface ModalFormProps {
  api: Api;
  submit?: string;
  onSubmit(): void;
  children: ReactNode;
}

export function ModalForm({ api, submit, onSubmit, children }: ModalFormProps): ReactElement {
  const t = useT();
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <FormErrors problem={api.problem}>{children}</FormErrors>
      <div className="flex gap-2">
        <button type="submit" className="button-primary" disabled={api.busy}>
          {submit ?? t('ui.save')}
        </button>
        <Dialog.Close className="button">{t('ui.cancel')}</Dialog.Close>
      </div>
    </form>
  );
}
