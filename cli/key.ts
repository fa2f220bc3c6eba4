import { type Command, Option } from 'commander';
import { createKey, listKeys, newKeySchema, revokeKey } from '@/lib/auth/keys';
import { ROLES } from '@/lib/auth/permissions';
import { parseInput } from '@/lib/base/http-error';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';
import { withHidings } from '@/lib/lineage/visibility';
import { PRODUCTION } from '@/lib/openlineage/environment';
import { locally, print } from './local';

export function keyCommand(program: Command): void {
  const key = program.command('key').description('make, list and revoke API keys');
  key
    .command('create')
    .description('print a new API key; it is stored hashed and shown this once')
    .requiredOption('--name <name>', 'what the Sources page calls it')
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).makeOptionMandatory())
    .option('--namespace <namespace...>', 'the only job namespaces that it may send for')
    .option(
      '--environment <name>',
      'the environment that its events belong to; only production feeds the register',
      PRODUCTION,
    )
    .option('--hide <pattern...>', 'namespaces whose datasets and jobs it may not see')
    .action(({ name, role, namespace, environment, hide }) =>
      locally(async (store) => {
        const input = { name, role, namespaces: namespace, environment, hiddenNamespaces: hide };
        const made = await createKey(store, COMMAND_LINE, parseInput(newKeySchema, input));
        print(made.key);
        for (const { pattern, namespaces } of (await withHidings(store, [made]))[0]?.hides ?? [])
          process.stderr.write(
            `${pattern} hides ${namespaces.join(', ') || 'nothing: it matches no namespace so far'}\n`,
          );
      }),
    );
  key
    .command('list')
    .description('print each key’s id, role, state and name')
    .action(() =>
      locally(async (store) => {
        for (const { id, role, revokedAt, name } of await listKeys(store))
          print([id, role, revokedAt ? 'revoked' : 'active', name].join('\t'));
      }),
    );
  key
    .command('revoke')
    .description('stop a key from working, at once')
    .argument('<id>', 'from `key list`')
    .action((id: string) =>
      locally(async (store) => print(`Revoked ${(await revokeKey(store, COMMAND_LINE, id)).name}.`)),
    );
}
