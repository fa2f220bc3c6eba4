import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { dataFolder, hasDatabase } from '@/lib/base/installation';
import { plainFingerprint } from '@/lib/export/signing/certificate';
import type { Checkpoint } from '@/lib/export/signing/checkpoint';
import type { Check } from '@/lib/export/verifying/report';
import {
  checkExtends,
  isUnsignedData,
  looseCheckpoint,
  type Opened,
  type Trust,
  verifyFile,
} from '@/lib/export/verifying/verify-file';
import { verifyHere, verifyInstallation } from '@/lib/export/verifying/verify-installation';
import { onTheLog } from './local';
import { printChecks } from './report';

/** A fingerprint as it is, or the certificates in a PEM or DER file. */
async function readTrust(given: string | undefined): Promise<string | undefined> {
  if (given === undefined || /^[0-9a-f]{64}$/.test(plainFingerprint(given))) return given;
  const bytes = await readFile(given);
  return bytes.includes('-----BEGIN CERTIFICATE') ? bytes.toString() : new X509Certificate(bytes).toString();
}

/** Of an earlier file only the checkpoint counts, so that alone has to be signed. */
function checkpointOf(bytes: Buffer, trust: Trust): Promise<Checkpoint> {
  return verifyFile(bytes, trust, []).then(
    ({ checkpoint }) => checkpoint,
    (error) => (isUnsignedData(error) ? looseCheckpoint(bytes, trust, []) : Promise.reject(error)),
  );
}

/** An export from before its format was signed can only be held against the installation that made it. */
async function verifyExport(bytes: Buffer, trust: Trust, checks: Check[]): Promise<Opened | null> {
  try {
    return await verifyFile(bytes, trust, checks);
  } catch (error) {
    if (!isUnsignedData(error) || !hasDatabase()) throw error;
    const checkpoint = await onTheLog((store) => verifyHere(store, bytes, trust, checks));
    return checkpoint && { checkpoint, earlier: [] };
  }
}

export function verifyCommand(program: Command): void {
  program
    .command('verify')
    .description('check an export or a checkpoint offline; with no file, check the whole evidence log')
    .argument('[file]')
    .option('--trust <certificate>', 'the signer’s or an issuer’s certificate file, or its SHA-256 fingerprint')
    .option('--since <earlier...>', 'earlier exports or checkpoints, whose history must still stand')
    .action(async (file: string | undefined, options: { trust?: string; since?: string[] }) => {
      const trust = await readTrust(options.trust);
      await printChecks(async (checks) => {
        const kept: Checkpoint[] = [];
        // Keys change over the years, and an earlier file is the reader's own.
        for (const path of options.since ?? [])
          kept.push(await checkpointOf(await readFile(path), file ? null : trust));
        if (file) {
          const opened = await verifyExport(await readFile(file), trust, checks);
          return checks.push(...kept.map((checkpoint) => checkExtends(opened, checkpoint)));
        }
        if (!hasDatabase()) throw new Error(`${dataFolder()} holds no database. Name a file, or set NACHWEIS_DATA.`);
        return onTheLog((store) => verifyInstallation(store, kept, checks));
      });
    });
}
