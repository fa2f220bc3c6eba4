import type { Command } from 'commander';
import type { Plan } from '@/lib/connectors/declared/apply';
import { declarationsSchema } from '@/lib/connectors/declared/schema';
import { ask } from './ask';
import { print, printable } from './local';
import { readYaml } from './yaml-file';

const SIGNS = { add: '+', change: '~', remove: '-', confirm: '=' };

function printPlan({ changes }: Plan): void {
  for (const { action, kind, name, fields } of changes)
    print(printable(`${SIGNS[action]} ${kind} ${name}${fields.length > 0 ? ` (${fields.join(', ')})` : ''}`));
  if (changes.length === 0) print('No changes.');
}

export function declareCommands(program: Command): void {
  program
    .command('plan')
    .description('show what a YAML or JSON file of systems, datasets and flows would add, change and remove')
    .argument('<file>')
    .action(async (file: string) =>
      printPlan(await ask('POST /declarations/plan', await readYaml(file, declarationsSchema))),
    );
  program
    .command('apply')
    .description('make the declarations of the file’s scope match the file')
    .argument('<file>')
    .option('--confirm', 'also state unchanged flows anew, so that they count as fresh')
    .action(async (file: string, { confirm }: { confirm?: true }) =>
      printPlan(
        await ask(`POST /declarations/apply?confirm=${Boolean(confirm)}`, await readYaml(file, declarationsSchema)),
      ),
    );
}
