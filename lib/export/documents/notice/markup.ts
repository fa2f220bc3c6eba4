import type { Language } from '@/lib/language/languages';
import type { NoticeSection } from '@/lib/register/notices/text';

/** As JSON it is a stored format: add to it, never change it. */
export interface NoticeDocument {
  format: 'nachweis-notice';
  formatVersion: 1;
  exportId: string;
  language: Language;
  organisation: string;
  title: string;
  intro: string;
  sections: NoticeSection[];
}

const html = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replaceAll('\n', '<br>');

/** Whatever could start a link, a tag, a heading or a list stays text. */
const markdown = (text: string): string =>
  text
    .replace(/\s*\n\s*/g, ' ')
    .replace(/[\\`*_[\]<>&|~!#]|^[-+=]/g, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');

/** The words of either format, for a search. */
export const unescaped = (text: string): string =>
  text.replace(/\\(.)/g, '$1').replace(/&#(\d\d);/g, (_, code) => String.fromCharCode(Number(code)));

/** With no styles or scripts, so that it takes on those of the site that it is put into. */
export function asHtml({ language, title, intro, sections }: NoticeDocument): string {
  const body = sections.flatMap(({ heading, paragraphs, rows }) => [
    `<h2>${html(heading)}</h2>`,
    ...paragraphs.map((text) => `<p>${html(text)}</p>`),
    ...rows.flatMap(({ label, lines }) => [
      `<h3>${html(label)}</h3>`,
      lines.length > 1
        ? `<ul>${lines.map((line) => `<li>${html(line)}</li>`).join('')}</ul>`
        : `<p>${html(lines[0] ?? '')}</p>`,
    ]),
  ]);
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${html(title)}</title>`;
  return [
    '<!doctype html>',
    `<html lang="${language}">`,
    `<head>${head}</head>`,
    '<body>',
    `<h1>${html(title)}</h1>`,
    `<p>${html(intro)}</p>`,
    ...body,
    '</body>',
    '</html>',
  ].join('\n');
}

export function asMarkdown({ title, intro, sections }: NoticeDocument): string {
  const body = sections.flatMap(({ heading, paragraphs, rows }) => [
    `## ${markdown(heading)}`,
    ...paragraphs.map(markdown),
    ...rows.flatMap(({ label, lines }) => [
      `### ${markdown(label)}`,
      lines.map((line) => (lines.length > 1 ? '- ' : '') + markdown(line)).join('\n'),
    ]),
  ]);
  return `${[`# ${markdown(title)}`, markdown(intro), ...body].join('\n\n')}\n`;
}
