import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { Verdicts } from '@/lib/explore/assertions';
import { assertionsSchema } from '@/lib/explore/assertions';
import { fullName } from '@/lib/openlineage/naming';
import { ask } from './ask';
import { print, printable } from './local';
import { readYaml } from './yaml-file';

const linesOf = ({ violations }: Verdicts['results'][number]): string[] =>
  violations.map(({ problem, path }) => {
    const names = path.map((one) => (one.name ? fullName(one) : '(hidden)'));
    return printable(names.length > 0 ? `${problem}: ${names.join(' -> ')}` : problem);
  });

function junit({ results }: Verdicts): string {
  const escaped = (text: string): string => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const cases = results.map((result) => {
    const failure =
      result.violations.length > 0
        ? `<failure message="${result.violations.length} violations">${escaped(linesOf(result).join('\n'))}</failure>`
        : '';
    return `  <testcase classname="nachweis" name="${escaped(printable(result.name))}">${failure}</testcase>`;
  });
  const failures = results.filter(({ violations }) => violations.length > 0).length;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuite name="nachweis check" tests="${results.length}" failures="${failures}">`,
    ...cases,
    '</testsuite>\n',
  ].join('\n');
}

export function checkCommand(program: Command): void {
  program
    .command('check')
    .description('check the assertions in a YAML file against the lineage; exits 1 if one does not hold')
    .argument('<file>')
    .option('--junit <file>', 'also write a JUnit report')
    .action(async (file: string, options: { junit?: string }) => {
      const verdicts = await ask<Verdicts>('POST /lineage/checks', await readYaml(file, assertionsSchema));
      for (const result of verdicts.results) {
        const heading = `${result.violations.length > 0 ? 'FAIL' : 'ok  '} ${printable(result.name)}`;
        print([heading, ...linesOf(result)].join('\n       '));
      }
      if (options.junit) await writeFile(options.junit, junit(verdicts));
      if (!verdicts.passed) process.exitCode = 1;
    });
}
