import type { Preview } from '@/lib/connectors/preview/answer';
import { fullName } from '@/lib/openlineage/naming';
import { printable } from './local';

interface Block {
  title: string;
  lines: { text: string; drifts?: boolean }[];
}

function verdictOf({ drifts, activities, findings, suggestions }: Preview): string {
  const count = activities.filter((one) => one.drifts).length;
  if (drifts)
    return `${count} approved ${count === 1 ? 'record' : 'records'} would drift. Ask the DPO before this ships.`;
  return activities.length + findings.length + suggestions.length > 0
    ? 'No approved record would drift.'
    : 'Nothing would change.';
}

function blocksOf({ activities, findings, suggestions, warnings }: Preview): Block[] {
  return [
    ...activities.map(({ name, isNew, approvedVersion, added, removed }) => ({
      title: `${name} (${isNew ? 'new activity' : approvedVersion ? `approved, version ${approvedVersion}` : 'draft'})`,
      lines: [
        ...added.map(({ text, drifts }) => ({ text: `+ ${text}`, drifts })),
        ...removed.map(({ text }) => ({ text: `- ${text}` })),
      ],
    })),
    {
      title: 'Findings that would open',
      lines: findings.map(({ severity, headline, rule }) => ({ text: `${severity}: ${headline} (${rule})` })),
    },
    {
      title: 'Possibly personal data, for the DPO to confirm',
      lines: suggestions.map(({ dataset, text, columns }) => ({
        text: `${text} in ${dataset.name ? fullName(dataset) : '(hidden)'}${columns.length > 0 ? ` (${columns.join(', ')})` : ''}`,
      })),
    },
    { title: 'Warnings', lines: warnings.map((text) => ({ text })) },
  ].filter(({ lines }) => lines.length > 0);
}

const DRIFTS = 'not in the approved version';

export function previewAsText(preview: Preview): string {
  const blocks = blocksOf(preview).map(({ title, lines }) =>
    [title, ...lines.map(({ text, drifts }) => `  ${text}${drifts ? `  [${DRIFTS}]` : ''}`)].map(printable).join('\n'),
  );
  return [...blocks, verdictOf(preview)].join('\n\n');
}

/** Names come from the change under review. They must not make links, mention people or hide a line. */
const literal = (text: string): string =>
  printable(text)
    .replace(/[\\`*_[\]<>|~&$]|^[-+]/g, '\\$&')
    .replace(/[@#]|:(?=\/\/)|(?<=www)\./gi, '$&&#8203;');

export function previewAsMarkdown(preview: Preview): string {
  const blocks = blocksOf(preview).map(({ title, lines }) =>
    [
      `### ${literal(title)}`,
      '',
      ...lines.map(({ text, drifts }) => `- ${literal(text)}${drifts ? ` — **${DRIFTS}**` : ''}`),
    ].join('\n'),
  );
  return ['## Record of processing', `**${verdictOf(preview)}**`, ...blocks].join('\n\n');
}
