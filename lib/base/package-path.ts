import { join } from 'node:path';

/** A path inside the installed package. The launcher sets the root, because bundled code cannot tell where it is. */
export function packagePath(...parts: string[]): string {
  return join(/* turbopackIgnore: true */ process.env.NACHWEIS_PACKAGE_ROOT ?? process.cwd(), ...parts);
}
