import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const NACHWEIS = 'cli/nachweis.js';
export const BASELINE = join(import.meta.dirname, 'baseline.js');

export interface Served {
  url: string;
  pid: number;
  stop(): Promise<unknown>;
}

/** The most memory that the process has held so far, as Linux counts it. */
export function peakMb(pid: number | undefined): number {
  try {
    return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

export const resetPeak = (pid: number): void => writeFileSync(`/proc/${pid}/clear_refs`, '5');

/** The processor time that it has used so far, in steps of 10 ms. */
export function cpuMs(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /, '')
    .split(' ')
    .slice(11, 13);
  return (Number(user) + Number(system)) * 10;
}

/** The settings of the data folders that are not on SQLite. */
export const settingsByFolder = new Map<string, Record<string, string>>();

function start(folder: string, parameters: string[], onOutput: (text: string) => void): ReturnType<typeof spawn> {
  const child = spawn(process.execPath, parameters, {
    env: {
      ...process.env,
      NACHWEIS_DATA: folder,
      NACHWEIS_URL: '',
      NACHWEIS_DATABASE_URL: '',
      ...settingsByFolder.get(folder),
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = (): boolean => child.kill();
  process.once('exit', kill);
  child.stdout.setEncoding('utf8').on('data', onOutput);
  return child.once('exit', () => process.off('exit', kill));
}

export async function finish(
  folder: string,
  ...parameters: string[]
): Promise<{ output: string; seconds: number; mb: number }> {
  let output = '';
  let mb = 0;
  const started = performance.now();
  const child = start(folder, parameters, (text) => {
    output += text;
  });
  const watch = setInterval(() => {
    mb = Math.max(mb, peakMb(child.pid));
  }, 50);
  const [status] = await once(child, 'close');
  clearInterval(watch);
  if (status !== 0) throw new Error(`${parameters.join(' ')} ended with status ${status}: ${output}`);
  return { output: output.trim(), seconds: (performance.now() - started) / 1000, mb };
}

export function serve(folder: string, ...parameters: string[]): Promise<Served & { output: string }> {
  return new Promise((resolve, reject) => {
    let output = '';
    const child = start(folder, parameters, (text) => {
      output += text;
      const url = /ready at (\S+)\s/.exec(output)?.[1];
      if (url) resolve({ url, output, pid: child.pid ?? 0, stop: () => [child.kill(), exited][1] as Promise<unknown> });
    });
    const exited = once(child, 'exit');
    void exited.then(() => reject(new Error(`${parameters.join(' ')} ended: ${output}`)));
  });
}
