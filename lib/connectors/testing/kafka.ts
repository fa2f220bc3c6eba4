import { execFileSync, spawn } from 'node:child_process';
import { createHash, createHmac, pbkdf2Sync } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { onTestFinished } from 'vitest';

export const TOPIC = 'lineage';

/** librdkafka's mock cluster, with kcat as the producer. A topic has four partitions. */
export async function kafkaCluster() {
  const child = spawn('kcat', ['-b', 'unused', '-X', 'test.mock.num.brokers=1', '-P', '-t', TOPIC]);
  onTestFinished(() => void child.kill());
  const broker = await new Promise((resolve, reject) => {
    child.stderr.on('data', (line) => /127\.0\.0\.1:\d+/.test(line) && resolve(/127\.0\.0\.1:\d+/.exec(line)[0]));
    child.on('error', reject);
  });
  const produce = (messages, ...options) => {
    const input = messages.map((one) => `${typeof one === 'string' ? one : JSON.stringify(one)}\n`).join('');
    execFileSync('kcat', ['-b', broker, '-P', '-t', TOPIC, ...options], { input });
  };
  return {
    broker,
    produce,
    settings: { type: 'kafka', name: 'Kafka', url: broker, topic: TOPIC, protocol: 'PLAINTEXT' },
  };
}

/** A certificate for 127.0.0.1 that is its own authority. */
export function certificateIn(folder, name) {
  const [key, cert] = ['key', 'crt'].map((ending) => join(folder, `${name}.${ending}`));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'pipe' });
  return { key: readFileSync(key, 'utf8'), cert: readFileSync(cert, 'utf8') };
}

const API = { versions: 18, handshake: 17, authenticate: 36 };
const int = (bytes, value) => Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex');
const sized = (bytes, content) => Buffer.concat([int(bytes, Buffer.byteLength(content)), Buffer.from(content)]);

function onFrames(socket, handle) {
  let held = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    for (held = Buffer.concat([held, chunk]); held.length >= 4 && held.length >= 4 + held.readInt32BE(); ) {
      const end = 4 + held.readInt32BE();
      handle(held.subarray(4, end));
      held = held.subarray(end);
    }
  });
}

/** The server's side of RFC 4616 and RFC 5802. It yields its answers, and returns the last one or null. */
function* signIn(mechanism, password) {
  const first = yield;
  if (mechanism === 'PLAIN') return first === `\0nachweis\0${password}` ? '' : null;
  const hash = `sha${mechanism.slice(-3)}`;
  const hmac = (key, text) => createHmac(hash, key).update(text).digest();
  const challenge = `r=${/,r=([^,]+)/.exec(first)[1]}server,s=${btoa('salt')},i=4096`;
  const [final, proof] = (yield challenge).split(',p=');
  const salted = pbkdf2Sync(password, 'salt', 4096, Number(mechanism.slice(-3)) / 8, hash);
  const exchange = [first.slice(3), challenge, final].join();
  const key = hmac(salted, 'Client Key');
  const signature = hmac(createHash(hash).update(key).digest(), exchange);
  if (Buffer.from(key.map((byte, at) => byte ^ signature[at])).toString('base64') !== proof) return null;
  return `v=${hmac(hmac(salted, 'Server Key'), exchange).toString('base64')}`;
}

/** The mock has neither TLS nor SASL. This listener before it has both, and passes nothing on without them. */
export async function secureListener(broker, tls, sasl) {
  const port = Number(broker.split(':')[1]);
  const addressOf = (own) => Buffer.concat([sized(2, '127.0.0.1'), int(4, own)]).toString('latin1');
  const server = createServer(tls, (client) => {
    const upstream = connect(port, '127.0.0.1');
    for (const [one, other] of [
      [client, upstream],
      [upstream, client],
    ])
      one.on('error', () => undefined).on('close', () => other.destroy());
    const asked = new Map();
    let exchange;
    let admitted = !sasl;
    onFrames(client, (frame) => {
      const [api, version, id] = [frame.readInt16BE(0), frame.readInt16BE(2), frame.subarray(4, 8)];
      const body = frame.subarray(10 + frame.readInt16BE(8));
      const answer = (...parts) => client.write(sized(4, Buffer.concat([id, ...parts])));
      if (api === API.handshake) {
        exchange = signIn(sasl.mechanism, sasl.password);
        exchange.next();
        return answer(
          int(2, String(body.subarray(2)) === sasl.mechanism ? 0 : 33),
          int(4, 1),
          sized(2, sasl.mechanism),
        );
      }
      if (api === API.authenticate) {
        const { done, value } = exchange.next(String(body.subarray(4)));
        admitted = done && value !== null;
        const [code, text] = value === null ? [58, 'Invalid username or password'] : [0, ''];
        return answer(int(2, code), sized(2, text), sized(4, value ?? ''), Buffer.alloc(version > 0 ? 8 : 0));
      }
      if (!admitted && api !== API.versions) return client.destroy();
      asked.set(id.readInt32BE(), api);
      return upstream.write(sized(4, frame));
    });
    onFrames(upstream, (frame) => {
      const own = Buffer.from(
        frame.toString('latin1').replaceAll(addressOf(port), () => addressOf(server.address().port)),
        'latin1',
      );
      if (asked.get(frame.readInt32BE()) !== API.versions || frame.readInt16BE(4) !== 0)
        return client.write(sized(4, own));
      const added = [API.handshake, API.authenticate].flatMap((api) => [int(2, api), int(2, 0), int(2, 1)]);
      return client.write(
        sized(4, Buffer.concat([own.subarray(0, 6), int(4, own.readInt32BE(6) + 2), ...added, own.subarray(10)])),
      );
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}
