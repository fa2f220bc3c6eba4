import { isObject } from './facets';
import { MASK, maskLiterals } from './mask-sql';
import { replaceSecrets } from './secrets';

const SECRET_NAME = /passw|pwd|secret|token|credential|authorization|(api|access|private|account)[._-]?key/i;
const SQL_NAME = /^(query|sql|statement|compiled_?(sql|code))$/i;

/** Hides passwords in URLs and in `name=value` pairs. */
export function maskSecrets(text: string): string {
  return replaceSecrets(text, MASK).replace(
    /((?:passw(?:or)?d|pwd|secret|token|signature|\bsig|(?:api|access|account)[._-]?key)["']?\s{0,3}[=:]\s{0,3})("[^"]*"|'[^']*'|[^\s&;,"']+)/gi,
    `$1${MASK}`,
  );
}

function maskEnvironment(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(maskEnvironment);
  if (!isObject(value)) return MASK;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [
      key,
      /^(name|_producer|_schemaURL)$/.test(key) ? part : maskEnvironment(part),
    ]),
  );
}

/** A facet as pages may show it. The stored bytes are untouched. */
export function maskFacet(value: unknown, name: string): unknown {
  if (/^environment[-_]?(variables|properties)$/i.test(name)) return maskEnvironment(value);
  if (typeof value === 'string') {
    if (SECRET_NAME.test(name)) return MASK;
    return maskSecrets(SQL_NAME.test(name) ? maskLiterals(value) : value);
  }
  if (Array.isArray(value)) return value.map((item) => maskFacet(item, name));
  if (!isObject(value) || 'isLosslessNumber' in value) return value;
  const label = value.name ?? value.key;
  const secretPair = typeof label === 'string' && SECRET_NAME.test(label);
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, secretPair && key === 'value' ? MASK : maskFacet(part, key)]),
  );
}
