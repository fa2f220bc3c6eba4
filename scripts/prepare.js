// Makes a fresh clone ready to run: installs and builds whatever is missing or out of date.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const SOURCES = ['app', 'cli', 'components', 'db', 'lib', 'public'];
const TEST_TOOLS = {
  chromium: 'chromium',
  kcat: 'kcat',
  pdfsig: 'poppler-utils',
  qpdf: 'qpdf',
  git: 'git',
  gpg: 'gnupg',
  'gpg-agent': 'gpg-agent',
  'ssh-keygen': 'openssh-client',
  sshd: 'openssh-server',
  tinyproxy: 'tinyproxy-bin',
  certutil: 'libnss3-tools',
  '/usr/lib/dovecot/submission': 'dovecot-submissiond',
  openssl: 'openssl',
  sqlite3: 'sqlite3',
  soffice: 'libreoffice-calc-nogui',
};

function run(command, ...parameters) {
  const { status } = spawnSync(command, parameters, { stdio: 'inherit', shell: process.platform === 'win32' });
  if (status !== 0) process.exit(status ?? 1);
}

const FOLDERS = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
const onPath = (program) => FOLDERS.some((folder) => existsSync(resolve(folder, program)));

function install() {
  const record = 'node_modules/.package-lock.json';
  if (existsSync(record) && statSync(record).mtimeMs >= statSync('package-lock.json').mtimeMs) return;
  console.log(
    'Installing packages. Where SQLite has no prebuilt binary it is compiled, which takes about two minutes.',
  );
  run('npm', 'ci', '--include=dev', '--no-audit', '--no-fund');
}

function installTestTools() {
  const packages = Object.entries(TEST_TOOLS).flatMap(([program, name]) => (onPath(program) ? [] : name));
  // Debian keeps the server's programs off the path.
  if (!onPath('initdb') && !existsSync('/usr/lib/postgresql')) packages.push('postgresql');
  if (packages.length === 0) return;
  if (process.getuid?.() !== 0 || !onPath('apt-get')) {
    console.error(
      `The tests need system packages that only root can install: sudo apt-get install ${packages.join(' ')}`,
    );
    process.exit(1);
  }
  run('apt-get', 'update', '-qq');
  run(
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    'install',
    '-y',
    '-qq',
    '--no-install-recommends',
    ...packages,
  );
}

function build() {
  const files = SOURCES.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
  const hash = createHash('sha256');
  for (const file of [...files.sort(), 'package-lock.json', 'next.config.js']) {
    if (statSync(file).isFile() && !/\.test\.ts$|testing/.test(file)) hash.update(file).update(readFileSync(file));
  }
  const [stamp, sources] = ['dist/.sources', hash.digest('hex')];
  if (existsSync(stamp) && existsSync('.next/BUILD_ID') && readFileSync(stamp, 'utf8') === sources) return;
  run('node', 'scripts/build.js');
  writeFileSync(stamp, sources);
}

if (!process.argv.includes('--installed')) install();
if (process.argv.includes('--test-tools')) installTestTools();
build();
