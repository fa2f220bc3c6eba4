import { readFile } from 'node:fs/promises';
import { isNode, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { decodeText } from '@/lib/base/decode-text';
import { explainIssue } from '@/lib/base/explain-issue';
import { say } from '@/lib/language/translate';

/** Reads YAML or JSON and holds it against `schema`. Returns it as written. An error names the file and the line. */
export async function readYaml(file: string, schema: z.ZodType): Promise<unknown> {
  const lineCounter = new LineCounter();
  // The parser takes a lone CR for no line break, so a first comment would swallow the file and `apply` remove its flows.
  const text = decodeText(await readFile(file)).text.replace(/\r\n?/g, '\n');
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  const [broken] = document.errors;
  if (broken) throw new Error(`${at(broken.pos[0])}: ${broken.message}`);

  const value = document.toJS();
  const problems = (schema.safeParse(value).error?.issues ?? []).map((issue) => {
    const path = 'keys' in issue ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    const nearest = path.map((_, cut) => document.getIn(path.slice(0, path.length - cut), true)).find(isNode);
    return `${at(nearest?.range?.[0] ?? 0)}: ${[issue.path.join('.'), say('en', explainIssue(issue))].filter(Boolean).join(': ')}`;
  });
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return value;
}
