import moo, { type Lexer, type Rules } from 'moo';

export const MASK = '•••';

/** An unclosed literal runs to the end: emitters cut long statements short. */
const lexerOf = (quoted: Rules): Lexer =>
  moo.compile({
    comment: { match: /--[^\n]*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/, lineBreaks: true },
    ...quoted,
    dollars: /\$\$|(?<!\w)\$[A-Za-z_]\w*\$/,
    number: /\b\d{5,}\b/,
    code: moo.fallback,
  });

const lines = (match: RegExp): moo.Rule => ({ match, lineBreaks: true });
const ESCAPED = lines(/'(?:[^'\\]+|\\[\s\S]|'')*'?/);
/** Beside a dot, as in "shop"."orders", double quotes hold a name in every dialect. */
const QUALIFIED = /"[\w$ -]+"(?=\.["A-Za-z_*])|(?<=["\w]\.)"[\w$ -]+"/;

const STANDARD = lexerOf({ name: QUALIFIED, string: lines(/'(?:[^']+|'')*'?|"(?:[^"]+|"")*"?/) });
const BACKSLASHES = lexerOf({ name: QUALIFIED, string: [ESCAPED, lines(/"(?:[^"\\]+|\\[\s\S]|"")*"?/)] });
export const SNOWFLAKE: Lexer = lexerOf({ name: lines(/"[^"]*"/), string: ESCAPED });

function* literalsIn(sql: string, lexer: Lexer): Generator<[start: number, end: number]> {
  let base = 0;
  lexer.reset(sql);
  for (let token = lexer.next(); token; token = lexer.next()) {
    const start = base + token.offset;
    const end = start + token.text.length;
    if (token.type === 'string' || token.type === 'number') yield [start, end];
    if (token.type !== 'dollars') continue;
    const closing = sql.indexOf(token.text, end);
    base = closing < 0 ? sql.length : closing + token.text.length;
    lexer.reset(sql.slice(base));
    yield [start, base];
  }
}

/**
 * Hides strings and long numbers, which is where names, addresses and account numbers sit.
 * Dialects disagree on whether `'C:\'` has ended, so whatever is a literal in one of them is hidden.
 */
export function maskLiterals(sql: string, dialects: Lexer[] = [STANDARD, BACKSLASHES, SNOWFLAKE]): string {
  const literals = dialects.flatMap((lexer) => [...literalsIn(sql, lexer)]).sort(([a], [b]) => a - b);
  let shown = '';
  let at = 0;
  for (const [start, end] of literals) {
    if (start >= at) shown += sql.slice(at, start) + (/\d/.test(sql.charAt(start)) ? MASK : `'${MASK}'`);
    at = Math.max(at, end);
  }
  return shown + sql.slice(at);
}
