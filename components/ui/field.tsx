'use client';

import { type ReactElement, useId, useState } from 'react';
import { FileDrop } from './file-drop';
import { useT } from './language';
import { base64Of } from './read-file';

export interface Option {
  value: string;
  label: string;
}

/** `suggest` is free text with its options offered. `lines` and `checks` give lists, and `file` its content in base64. */
export interface FormField {
  name: string;
  label: string;
  kind?:
    | 'text'
    | 'email'
    | 'password'
    | 'date'
    | 'number'
    | 'paragraph'
    | 'lines'
    | 'select'
    | 'suggest'
    | 'checks'
    | 'file';
  options?: Option[];
  required?: boolean;
  hint?: string;
  autoComplete?: string;
}

export type FormValue = string | string[] | null | undefined;
export type FormValues = Record<string, FormValue>;

/** The values as the API takes them: an empty field is null. */
export function submitted(fields: FormField[], values: FormValues): FormValues {
  return Object.fromEntries(
    fields.map(({ name, kind, options, required }) => {
      const value = values[name];
      if (kind === 'lines' || kind === 'checks') return [name, [value ?? []].flat().filter((line) => line.trim())];
      return [name, value || (kind === 'select' && required && options?.[0]?.value) || null];
    }),
  );
}

interface Props {
  field: FormField;
  value: FormValue;
  onChange(value: string | string[]): void;
}

function Checks({ field: { label, options = [], hint }, value, onChange }: Props): ReactElement {
  const chosen = [value ?? []].flat();
  return (
    <fieldset className="col-span-full space-y-1">
      <legend className="font-medium">{label}</legend>
      {hint && <p className="note">{hint}</p>}
      <div
        className={`flex max-h-64 gap-x-4 overflow-y-auto p-0.5 ${options.some((one) => one.label.length > 28) ? 'flex-col' : 'flex-wrap'}`}
      >
        {options.map((option) => (
          <label key={option.value} className="flex min-h-6 items-center gap-2">
            <input
              type="checkbox"
              checked={chosen.includes(option.value)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, option.value] : chosen.filter((one) => one !== option.value))
              }
            />
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function FileInput({ id, field: { required, hint }, value, onChange }: Props & { id: string }): ReactElement {
  const t = useT();
  const [fileName, setFileName] = useState<string>();
  return (
    <FileDrop
      small
      id={id}
      required={required}
      aria-describedby={hint && `${id}-hint`}
      label={(value && fileName) || t('ui.chooseFile')}
      onFile={async (file) => {
        setFileName(file?.name);
        onChange(file ? await base64Of(file) : '');
      }}
    />
  );
}

export function Field({ field, value, onChange }: Props): ReactElement {
  const id = useId();
  const { label, kind = 'text', options = [], required, hint, autoComplete = 'off' } = field;
  if (kind === 'checks') return <Checks field={field} value={value} onChange={onChange} />;
  const text = [value ?? []].flat().join('\n');
  const long = kind === 'paragraph' || kind === 'lines';
  const common = {
    id,
    required,
    value: text,
    className: 'input w-full',
    'aria-describedby': hint && `${id}-hint`,
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(kind === 'lines' ? target.value.split('\n') : target.value),
  };
  return (
    <div className={`min-w-0 space-y-1 ${long ? 'col-span-full' : ''}`}>
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {long && <textarea rows={Math.min(8, Math.max(2, text.split('\n').length))} {...common} />}
      {kind === 'select' && (
        <select {...common}>
          {!required && <option value="">–</option>}
          {text && !options.some((option) => option.value === text) && <option>{text}</option>}
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
      {kind === 'file' && <FileInput id={id} field={field} value={value} onChange={onChange} />}
      {!long && kind !== 'select' && kind !== 'file' && (
        <input
          type={kind === 'suggest' ? 'text' : kind}
          list={kind === 'suggest' ? `${id}-options` : undefined}
          autoComplete={autoComplete}
          {...common}
        />
      )}
      {kind === 'suggest' && (
        <datalist id={`${id}-options`}>
          {options.map((option) => (
            <option key={option.value} value={option.label} />
          ))}
        </datalist>
      )}
      {hint && (
        <p id={`${id}-hint`} className="note">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Fields({
  fields,
  values,
  onChange,
}: {
  fields: FormField[];
  values: FormValues;
  onChange(values: FormValues): void;
}): ReactElement {
  return (
    <div className={`grid grow gap-3 ${fields.length > 1 ? 'sm:grid-cols-2' : ''}`}>
      {fields.map((field) => (
        <Field
          key={field.name}
          field={field}
          value={values[field.name]}
          onChange={(value) => onChange({ ...values, [field.name]: value })}
        />
      ))}
    </div>
  );
}
