import { pluck } from '@/lib/base/collections';
import type { Drawing } from './drawing';
import { SIZES } from './sizes';

const COLOURS = {
  ink: '#1a1f2b',
  quiet: '#5b6474',
  rule: '#868e9e',
  accent: '#2b50a3',
  wash: '#f0f2f6',
  bad: '#ad2020',
};

const escaped = (text: string): string =>
  text.replace(/\p{Cc}/gu, ' ').replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

function label(x: number, y: number, text: string, size: number, fill: string): string {
  const characters = [...text];
  const room = Math.floor(370 / size);
  const shown = characters.length > room ? `…${characters.slice(1 - room).join('')}` : text;
  return `<text x="${x}" y="${y}" font-size="${size}" fill="${fill}">${escaped(shown)}<title>${escaped(text)}</title></text>`;
}

export function svgOf({ boxes, arrows, border }: Drawing): string {
  const paths = arrows.map(({ path, look, undirected, label: title }) => {
    const stroke = look === 'lit' ? COLOURS.accent : look === 'attempted' ? COLOURS.bad : COLOURS.rule;
    const dash = { declared: '7 5', attempted: '2 4' }[look as string] ?? 'none';
    return `<path d="${path}" fill="none" stroke="${stroke}" stroke-dasharray="${dash}"${undirected ? '' : ' marker-end="url(#tip)"'}><title>${escaped(title)}</title></path>`;
  });
  const shapes = boxes.flatMap(({ x, y, width, height, head, look, lines, subtitle, marks, columns, moreColumns }) => [
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="7" fill="${look === 'hidden' || look === 'group' ? COLOURS.wash : '#fff'}" stroke="${look === 'focus' || look === 'accent' ? COLOURS.accent : COLOURS.rule}"/>`,
    ...lines.map((line, at) => label(x + 10, y + 19 + SIZES.line * at, line, 12, COLOURS.ink)),
    label(x + 10, y + 19 + SIZES.line * lines.length, subtitle, 10, COLOURS.quiet),
    label(x + 10, y + head - 10, pluck(marks, 'label').join(' · '), 10, COLOURS.bad),
    ...[...columns, ...(moreColumns ? [{ name: moreColumns.label, lit: false }] : [])].map(({ name, lit }, row) =>
      label(x + 10, y + head + SIZES.row * row + 14, name, 11, lit ? COLOURS.accent : COLOURS.ink),
    ),
  ]);
  const frame = border
    ? [
        `<rect x="${border.x}" y="0" width="${border.width}" height="${border.height}" fill="none" stroke="${COLOURS.bad}" stroke-dasharray="8 6"/>`,
        label(border.x + 18, 22, border.title, 12, COLOURS.bad),
      ]
    : [];
  const all = [...boxes, ...(border ? [border] : [])];
  const width = Math.max(0, ...all.map((one) => one.x + one.width)) + 80;
  const height = Math.max(0, ...all.map((one) => one.y + one.height)) + 40;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-40 -20 ${width} ${height}" width="${width}" height="${height}" font-family="sans-serif">`,
    `<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto"><path d="M0 0L8 4L0 8z" fill="${COLOURS.rule}"/></marker>`,
    '<rect x="-40" y="-20" width="100%" height="100%" fill="#fff"/>',
    ...frame,
    ...paths,
    ...shapes,
    '</svg>',
  ].join('\n');
}
