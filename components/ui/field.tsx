'use client';

import { type ComponentProps, type ReactElement, type ReactNode, useId, useState } from 'react';
import { uniqueBy } from '@/lib/base/collections';
import type { BodyOf, Route } from './api';
import { FileDrop } from './file-drop';
import { useFieldError } from './form-errors';
import { useT } from './language';
import { optionTags } from './options';
import { base64Of } from './read-file';
import { useFoundDatasets } from './use-found-datasets';

export interface Option {
  value: string;
  label: string;
}

type Typed = 'text' | 'email' | 'password' | 'date' | 'datetime-local' | 'number';

/** `suggest` is free text with its options offered. `lines`, `checks` and `datasets` give lists, and `file` its content in base64. */
export interface FormField<Name extends string = string> {
  name: Name;
  label: string;
  /** Text, or a select if there are options. */
  kind?: Typed | 'paragraph' | 'lines' | 'select' | 'suggest' | 'check' | 'checks' | 'datasets' | 'file';
  options?: Option[];
  required?: boolean;
  hint?: string;
  autoComplete?: string;
}

/** The names in a body, and as "a.b" those one level down. */
type PathsIn<Body> = Body extends unknown
  ? {
      [Key in keyof Body & string]-?:
        | Key
        | (NonNullable<Body[Key]> extends string | number | boolean | unknown[]
            ? never
            : `${Key}.${keyof NonNullable<Body[Key]> & string}`);
    }[keyof Body & string]
  : never;
/** A field that the route's body has. */
export type FieldOf<Name extends Route> = FormField<PathsIn<BodyOf<Name>>>;

export type FormValue = string | string[] | null | undefined;
export type FormValues = Record<string, FormValue>;

/** The values as the API takes them: an empty field is null. */
export function submitted(fields: FormField[], values: FormValues): Record<string, FormValue | boolean> {
  return Object.fromEntries(
    fields.map(({ name, options, kind = options && 'select', required }) => {
      const value = values[name];
      if (kind === 'check') return [name, Boolean(value)];
      if (kind === 'lines' || kind === 'checks' || kind === 'datasets')
        return [name, [value ?? []].flat().filter((line) => line.trim())];
      if (kind === 'datetime-local') return [name, value ? new Date(String(value)).toISOString() : null];
      // An empty file is still a file, and must not read as none.
      if (kind === 'file') return [name, value ?? null];
      return [name, value || (kind === 'select' && required && options?.[0]?.value) || null];
    }),
  );
}

interface Props {
  field: FormField;
  /** Where the field's entry stands in the body, such as "purposes.0.". */
  within?: string;
  value: FormValue;
  onChange(value: string | string[]): void;
}

export function Checkbox({ label, ...input }: ComponentProps<'input'> & { label: string }): ReactElement {
  return (
    <label className="flex min-h-6 shrink-0 items-center gap-2 wrap-anywhere">
      <input type="checkbox" className="shrink-0" {...input} /> {label}
    </label>
  );
}

function Checks({
  id,
  field: { label, options = [] },
  value,
  onChange,
  children,
}: Props & { id: string; children?: ReactNode }): ReactElement {
  const chosen = [value ?? []].flat();
  const toggle = (one: string): void =>
    onChange(chosen.includes(one) ? chosen.filter((other) => other !== one) : [...chosen, one]);
  return (
    <fieldset className="min-w-0 space-y-1" aria-describedby={`${id}-notes`}>
      <legend className="font-medium">{label}</legend>
      {children}
      <div
        className={`flex max-h-64 gap-x-4 overflow-y-auto p-0.5 ${options.some((one) => one.label.length > 28) ? 'flex-col' : 'flex-wrap'}`}
      >
        {options.map((one) => (
          <Checkbox
            key={one.value}
            label={one.label}
            checked={chosen.includes(one.value)}
            onChange={() => toggle(one.value)}
          />
        ))}
      </div>
    </fieldset>
  );
}

/** There may be 100,000, so they are searched for. The field's `options` name those that were chosen before. */
function DatasetChecks({ field, value, onChange, ...props }: Props & { id: string }): ReactElement {
  const t = useT();
  const [q, setQ] = useState('');
  const { options: found, note } = useFoundDatasets(q.trim());
  // One that is unticked stays in sight, so that a slip can be undone.
  const [ticked, setTicked] = useState(field.options ?? []);
  const others = ticked.filter((one) => !found.some(({ value }) => value === one.value));
  const change = (ids: string | string[]): void => {
    const fresh = found.filter((one) => ids.includes(one.value));
    setTicked(uniqueBy([...ticked, ...fresh], (one) => one.value));
    onChange(ids);
  };
  const count = [value ?? []].flat().length;
  return (
    <>
      <Checks {...props} field={{ ...field, options: found }} value={value} onChange={change}>
        <input
          type="search"
          className="input w-full"
          aria-label={t('ui.findDataset')}
          placeholder={t('ui.findDataset')}
          value={q}
          onChange={({ target }) => setQ(target.value)}
          onKeyDown={(event) => {
            if (event.key === 'Enter') event.preventDefault();
            if (event.key === 'Escape') setQ('');
          }}
        />
        <p className="note" role="status">
          {[count > 0 && t('ui.selected', { count }), note].filter(Boolean).join(' · ')}
        </p>
      </Checks>
      {others.length > 0 && (
        <Checks
          {...props}
          field={{ ...field, label: t('ui.chosenBefore'), options: others }}
          value={value}
          onChange={change}
        />
      )}
    </>
  );
}

function FileInput({ id, field: { required }, value, onChange }: Props & { id: string }): ReactElement {
  const t = useT();
  const [fileName, setFileName] = useState<string>();
  return (
    <FileDrop
      small
      id={id}
      required={required}
      aria-describedby={`${id}-notes`}
      label={(value && fileName) || t('ui.chooseFile')}
      onFile={async (file) => {
        setFileName(file?.name);
        onChange(file ? await base64Of(file) : '');
      }}
    />
  );
}

function inBrowserZone(moment: string): string {
  if (!moment.endsWith('Z')) return moment;
  const time = new Date(moment);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function Field({ field, within = '', value, onChange }: Props): ReactElement {
  const id = useId();
  const { label, kind = field.options ? 'select' : 'text', options = [], required, hint, autoComplete = 'off' } = field;
  const error = useFieldError(within + field.name);
  const text = [value ?? []].flat().join('\n');
  const long = kind === 'paragraph' || kind === 'lines';
  const ticked = kind === 'check' || kind === 'checks' || kind === 'datasets';
  const common = {
    id,
    required,
    value: kind === 'datetime-local' ? inBrowserZone(text) : text,
    className: 'input w-full aria-invalid:border-bad',
    'aria-describedby': `${id}-notes`,
    'aria-invalid': Boolean(error),
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(kind === 'lines' ? target.value.split('\n') : target.value),
  };
  return (
    <div
      className={`min-w-0 space-y-1 ${long || ticked ? 'col-span-full' : ''}`}
      data-invalid={error && within + field.name}
    >
      {kind === 'checks' && <Checks id={id} field={field} value={value} onChange={onChange} />}
      {kind === 'datasets' && <DatasetChecks id={id} field={field} value={value} onChange={onChange} />}
      {kind === 'check' && (
        <Checkbox
          label={label}
          checked={Boolean(text)}
          aria-describedby={`${id}-notes`}
          onChange={() => onChange(text ? '' : 'on')}
        />
      )}
      {!ticked && (
        <label htmlFor={id} className="block font-medium">
          {label}
        </label>
      )}
      {long && <textarea rows={Math.min(8, Math.max(2, text.split('\n').length))} {...common} />}
      {kind === 'select' && (
        <select {...common}>
          {!required && <option value="">–</option>}
          {text && !options.some((option) => option.value === text) && <option>{text}</option>}
          {optionTags(options)}
        </select>
      )}
      {kind === 'file' && <FileInput id={id} field={field} value={value} onChange={onChange} />}
      {!long && kind !== 'select' && kind !== 'file' && !ticked && (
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
      <div id={`${id}-notes`} className="empty:hidden">
        {error && <p className="font-medium text-bad">{error}</p>}
        {hint && <p className="note">{hint}</p>}
      </div>
    </div>
  );
}

interface FieldsProps {
  fields: FormField[];
  within?: string;
  values: FormValues;
  onChange(values: FormValues): void;
}

export function Fields({ fields, within, values, onChange }: FieldsProps): ReactElement {
  return (
    <div className={`grid grow gap-3 ${fields.length > 1 ? 'sm:grid-cols-2' : ''}`}>
      {fields.map((field) => (
        <Field
          key={field.name}
          field={field}
          within={within}
          value={values[field.name]}
          onChange={(value) => onChange({ ...values, [field.name]: value })}
        />
      ))}
    </div>
  );
}
