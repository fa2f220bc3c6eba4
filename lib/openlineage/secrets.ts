import { oncePerText } from '@/lib/base/memo';

const SECRET_KEY =
  /passw|passphrase|pwd|^pass$|secret|token|credential|signature|jaas|sess(ion)?id|^(sig|sas|auth|authorization|bearer)$|(api|access|private|account|app|auth|license|subscription|session|encryption)[._-]?key/i;
const ABOUT_A_SECRET = /(type|kind|count|status|version)$/i;
/** These mean a secret in a URL's query alone. */
const SECRET_QUERY_KEY = /^(key|code|appid)$/i;
/** The rest of a signed URL, which says who signed it and changes with every signature. */
const SIGNING_KEY = /^(x-(amz|goog)-.*|s(v|e|t|p|r|s|i|pr|rt|ip|dd|k\w+)|expires|googleaccessid|key-pair-id|policy)$/i;

/** `key=value` after a separator of URLs, JDBC or ODBC. A value in braces or quotes may hold separators. */
const PAIR = /(^|[?&;,:/#\s(])([\w.-]{1,80})\s{0,3}=\s{0,3}(\{(?:[^}]|\}\})*\}?|"[^"]*"?|'[^']*'?)?/g;
/** A password may hold an unescaped `@`, and sometimes a slash. Digits before a slash are a port. */
const PASSWORD =
  /(:\/\/)[^\s/@:;?]{0,200}:(?:(?!\d+(?:[/?;,]|$))[^\s@]{0,200}@[^\s@.:?;]{1,200}|[^\s/?;]{0,500}|(?!\d+(?:[/?;,]|$))[^\s@]{1,500})@/g;
/** Without a scheme: Go's `user:password@tcp(host)`, and SQL*Plus's `user/password@host:port`. */
const BARE_LOGIN =
  /(?<![^\s=])(?:(?!mailto:|jdbc:|oracle:)[\w.-]{1,80}:[^\s/]{1,200}@(?=(?:tcp|unix)\(|[\w.-]{1,200}[:/])|\w{1,80}\/[^\s/]{1,200}@(?=\/\/|\(|[\w.-]{1,200}:\d))/gi;
const FLAG = /(?<![^\s])(--?[\w-]{0,40}(?:password|passwd|pwd|secret|token|api-?key)[ \t]{1,3})(?!-)\S+/gi;
/** A string inside a URL, such as SQLAlchemy's `odbc_connect`. */
const ENCODED_SECRET =
  /((?:passw\w{0,4}|pwd|secret|token|(?:account|api|access)_?key)%3D)(?:(?!%3B(?:[\w+]|%20){1,80}%3D)[^\s&])*/gi;
/** Before the `@`, Azure has a container and these protocols an account. Elsewhere it may be a token. */
const USER = /(?<!\b(?:abfss?|wasbs?|s?ftps?|ssh|oss|oci|lakefs))(:\/\/)[^\s/@?;]{1,500}@/gi;
const ORACLE_LOGIN = /(\boracle:(?:thin|oci8?):)[^\s/@]{1,200}\/(?:"[^"]{0,500}"|\S{1,500}?)@(?![^\s@]{0,500}@)/gi;
/** Tokens that their form gives away, and webhooks whose path is the secret. */
const TOKEN =
  /\b(?:gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{10,}|dapi[0-9a-f]{32}|[sr]k_live_\w{10,}|AIza[\w-]{35}|eyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,})|(?<=\bservices\/T\w{4,12}\/B\w{4,12}\/)\w{20,}|(?<=\bbot\d{6,12}:)[\w-]{30,}/g;

/** A value may hold a separator that nobody escaped, so it ends only where the next pair begins. */
function valueEnd(text: string, from: number, separator: string): number {
  const stop =
    separator === '/' && !/^jdbc:/i.test(text)
      ? /[/\s]/g
      : separator === ';' || (!/[?&#]/.test(separator) && text.includes(';'))
        ? /;(?=\s*[\w .-]{1,80}=|\s*$)|\n/g
        : /[&;,](?=[\w.-]{1,80}=)|[\s"']/g;
  stop.lastIndex = from;
  return stop.exec(text)?.index ?? text.length;
}

function replacePairs(text: string, mask: string): string {
  const signed = /[?&](sig|[\w-]*signature)=/i.test(text);
  let result = '';
  let from = 0;
  for (const { 0: pair, 1: separator = '', 2: key = '', 3: enclosed, index } of text.matchAll(PAIR)) {
    const inQuery = separator === '?' || separator === '&';
    const secret =
      (SECRET_KEY.test(key) && !ABOUT_A_SECRET.test(key)) ||
      (inQuery && (SECRET_QUERY_KEY.test(key) || (signed && SIGNING_KEY.test(key))));
    if (!secret || index < from) continue;
    const end = enclosed ? index + pair.length : valueEnd(text, index + pair.length, separator);
    // A separator that opens the list stays for the pair that follows.
    const kept = mask ? `${separator}${key}=${mask}` : /^[?:/(]?$/.test(separator) ? `${separator}\0` : '';
    result += text.slice(from, index) + kept;
    from = end;
  }
  if (from === 0) return text;
  return (result + text.slice(from)).replace(/\0[&;,]/g, '').replace(/[?:/]?\0/g, '');
}

/** Puts `mask` in the place of each password, key and token in a URL or a connection string. */
export function replaceSecrets(text: string, mask: string): string {
  const plain = text.includes('=') ? replacePairs(text, mask) : text;
  const login = mask && `${mask}@`;
  const anonymous = plain.includes('@')
    ? plain
        .replace(PASSWORD, `$1${login}`)
        .replace(USER, `$1${login}`)
        .replace(ORACLE_LOGIN, `$1${mask}@`)
        .replace(BARE_LOGIN, login)
    : plain;
  const star = mask || '*';
  return anonymous.replace(TOKEN, star).replace(FLAG, `$1${star}`).replace(ENCODED_SECRET, `$1${star}`);
}

/** A secret is no part of a name, so a name stays the same when its password changes. */
export const withoutSecrets = oncePerText(2 ** 19, (text): string => replaceSecrets(text, '') || (text && '*'));

/** The same for every text in a value. */
export function withoutSecretsIn<T>(value: T): T {
  if (typeof value === 'string') return withoutSecrets(value) as T;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutSecretsIn) as T;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withoutSecretsIn(part)])) as T;
}
