import type { Fields } from './fields';
import type { Entry } from './record';
import type { Wording } from './wording';

/** Terms, countries and periods are edited by their names. The server turns those back. */
export function formValues(fields: Fields, values: object, wording: Wording): Entry {
  return Object.fromEntries(
    Object.entries(fields).map(([name, { input }]) => {
      const value = (values as Entry)[name] ?? null;
      if (input.type === 'choice' || input.type === 'date' || (input.type === 'lines' && !('catalogue' in input)))
        return [name, value];
      return [
        name,
        Array.isArray(value) ? value.map((one) => wording.value(input, one) ?? one) : wording.value(input, value),
      ];
    }),
  );
}
