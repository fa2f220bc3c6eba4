import type { InputHTMLAttributes, ReactElement } from 'react';

/** A place to drop or choose a file. The browser's own control would speak the browser's language, not the page's. */
export function FileDrop({
  label,
  onFile,
  small,
  ...input
}: InputHTMLAttributes<HTMLInputElement> & {
  label: string;
  onFile(file?: File): unknown;
  small?: boolean;
}): ReactElement {
  return (
    <div
      className={`relative rounded-lg border border-dashed border-edge text-center font-medium wrap-anywhere focus-within:outline-2 focus-within:outline-accent hover:bg-wash ${small ? 'px-2 py-1.5' : 'px-6 py-10'}`}
    >
      <span aria-live="polite">{label}</span>
      <input
        aria-label={input.id ? undefined : label}
        {...input}
        type="file"
        title=""
        className="absolute inset-0 size-full cursor-pointer opacity-0"
        onChange={({ target }) => onFile(target.files?.[0])}
      />
    </div>
  );
}
