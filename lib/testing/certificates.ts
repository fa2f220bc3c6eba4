import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './installation';

export const KEYS = { rsa: 'rsa:2048', ec: 'ec -pkeyopt ec_paramgen_curve:P-256' };

/** A company's own certificate authority, made by OpenSSL: `root`, and under it `issuing`. Each has a .pem and a .key. */
export function companyAuthority() {
  const cwd = temporaryFolder();
  const openssl = (command, input) =>
    execFileSync('openssl', command.trim().split(/ +/), { cwd, input, stdio: 'pipe' });
  const make = (name, key, more) =>
    openssl(`req -x509 -newkey ${key} -nodes -days 30 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${more}`);
  const read = (...names) => Buffer.concat(names.map((name) => readFileSync(join(cwd, name))));
  make('root', KEYS.ec, '');
  make('issuing', KEYS.rsa, '-CA root.pem -CAkey root.key');
  const issue = (name, key, more = '') =>
    make(name, key, `-CA issuing.pem -CAkey issuing.key -addext basicConstraints=CA:FALSE ${more}`);
  return {
    openssl,
    read,
    issue,
    path: (name) => join(cwd, name),
    /** What a TLS server at this address needs. */
    tls(address) {
      issue('server', KEYS.ec, `-addext subjectAltName=IP:${address}`);
      return { key: read('server.key'), cert: read('server.pem', 'issuing.pem') };
    },
  };
}

function sequence(...parts) {
  const content = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([0x30, 0x82, content.length >> 8, content.length & 0xff]), content]);
}
const GRANTED = Buffer.from('3003020100', 'hex');

/** Answers RFC 3161 queries with `openssl ts`. That knows no RSA-PSS, so with `signing`, `openssl cms` signs its statement anew. */
export function timeStamper({ openssl, issue, path }, { key = KEYS.rsa, signing = '' } = {}) {
  issue('tsa', key, '-addext extendedKeyUsage=critical,timeStamping');
  writeFileSync(
    path('tsa.cnf'),
    '[tsa]\ndefault_tsa=t\n[t]\nserial=serial\nsigner_digest=sha256\ndefault_policy=1.2.3.4\ndigests=sha256\ness_cert_id_alg=sha256\n',
  );
  const signer = '-signer tsa.pem -inkey tsa.key';
  return (query) => {
    writeFileSync(path('query'), query);
    const reply = `ts -reply -config tsa.cnf -queryfile query ${signer} -chain issuing.pem`;
    if (!signing) return openssl(reply);
    const statement = openssl('cms -verify -noverify -binary -inform DER', openssl(`${reply} -token_out`));
    const envelope = '-binary -nodetach -cades -econtent_type id-smime-ct-TSTInfo -certfile issuing.pem -outform DER';
    return sequence(GRANTED, openssl(`cms -sign ${envelope} ${signer} ${signing}`, statement));
  };
}
