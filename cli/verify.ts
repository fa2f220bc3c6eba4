import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { dataFolder, hasDatabase } from '@/lib/base/installation';
import type { Checkpoint } from '@/lib/export/signing/checkpoint';
import { checkExtends, verifyFile } from '@/lib/export/verifying/verify-file';
import { verifyInstallation } from '@/lib/export/verifying/verify-installation';
import { onTheLog } from './local';
import { printChecks } from './report';

/** A fingerprint as it is, or the certificates in a PEM or DER file. */
async function readTrust(given: string | undefined): Promise<string | undefined> {
  if (given === undefined || /^([0-9a-f]{2}[:\s]*){32}$/i.test(given)) return given;
  const bytes = await readFile(given);
  return bytes.includes('-----BEGIN CERTIFICATE') ? bytes.toString() : new X509Certificate(bytes).toString();
}

export function verifyCommand(program: Command): void {
  program
    .command('verify')
    .description('check a PDF, an audit pack or a checkpoint offline; with no file, check the whole evidence log')
    .argument('[file]')
    .option('--trust <certificate>', 'the signer’s or an issuer’s certificate file, or its SHA-256 fingerprint')
    .option('--since <earlier...>', 'earlier exports or checkpoints, whose history must still stand')
    .action(async (file: string | undefined, options: { trust?: string; since?: string[] }) => {
      const trust = await readTrust(options.trust);
      await printChecks(async (checks) => {
        const kept: Checkpoint[] = [];
        // Keys change over the years, and an earlier file is the reader's own.
        for (const path of options.since ?? [])
          kept.push((await verifyFile(await readFile(path), file ? null : trust, [])).checkpoint);
        if (file) {
          const opened = await verifyFile(await readFile(file), trust, checks);
          return checks.push(...kept.map((checkpoint) => checkExtends(opened, checkpoint)));
        }
        if (!hasDatabase()) throw new Error(`${dataFolder()} holds no database. Name a file, or set NACHWEIS_DATA.`);
        return onTheLog((store) => verifyInstallation(store, kept, checks));
      });
    });
}
