import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from './installation';
import { daemon, ELSEWHERE, freePort, listeningElsewhere } from './network';
import { listening } from './receivers';

export const MAILBOX = 'nachweis@example.com';
export const APP = { clientId: 'app', secret: 'c~lient+se&cret', scope: 'https://outlook.office365.com/.default' };

/** The client credentials grant as Microsoft documents it. `valid` holds the tokens that a mail server is to take. */
export async function tokenService(tls) {
  const service = { valid: new Set(), callers: [] };
  const url = await listeningElsewhere(({ headers, socket }, response, body) => {
    const form = Object.fromEntries(new URLSearchParams(body.toString()));
    const answer = (status, json) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
    const refuse = (status, error, text) => answer(status, { error, error_description: `${text}\r\nTrace ID: 1` });
    if (
      !headers['content-type']?.startsWith('application/x-www-form-urlencoded') ||
      form.grant_type !== 'client_credentials'
    )
      return refuse(400, 'invalid_request', 'AADSTS900144: No grant_type.');
    if (form.client_id !== APP.clientId || form.client_secret !== APP.secret)
      return refuse(401, 'invalid_client', 'AADSTS7000215: Invalid client secret provided.');
    if (form.scope !== APP.scope) return refuse(400, 'invalid_scope', 'AADSTS70011: The scope is not valid.');
    // A JWT is about this long.
    const token = `token${service.callers.push(socket.remoteAddress)}`.padEnd(1800, 'x');
    service.valid.add(token);
    answer(200, { token_type: 'Bearer', expires_in: 3599, access_token: token });
  }, tls);
  return {
    ...service,
    oauth: { tokenUrl: `${url}/tenant/oauth2/v2.0/token`, clientId: APP.clientId, scope: APP.scope },
  };
}

/** Where Dovecot relays to. It is told who the client was. */
async function nextHop(letters) {
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    useXClient: true,
    closeTimeout: 1,
    onData: async (stream, { remoteAddress }, done) =>
      done(void letters.push({ caller: remoteAddress, text: (await stream.toArray()).join('') })),
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return server.server.address().port;
}

/** Dovecot's submission server. Over TLS alone, it takes the password `hunter2` or one of the `tokens`. */
export async function submissionServer({ key, cert }, tokens) {
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  const letters = [];
  const introspection = await listening((_, response, body) => {
    const active = tokens.has(new URLSearchParams(body.toString()).get('token'));
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ active, email: MAILBOX }));
  });
  const ports = { starttls: await freePort(ELSEWHERE), tls: await freePort(ELSEWHERE) };
  // It does no work as root.
  const [user, group] = ['-un', '-gn'].map((option) =>
    execFileSync('id', process.getuid() === 0 ? [option, 'dovecot'] : [option], { encoding: 'utf8' }).trim(),
  );
  const files = {
    key,
    cert,
    passwords: `${MAILBOX}:{PLAIN}hunter2`,
    oauth: `introspection_mode = post\nintrospection_url = ${introspection}\nactive_attribute = active\nactive_value = true\n`,
    settings: `
      base_dir = ${folder}/run
      state_dir = ${folder}/state
      log_path = /dev/stderr
      default_internal_user = ${user}
      default_internal_group = ${group}
      default_login_user = ${user}
      first_valid_uid = 1
      protocols = submission
      listen = ${ELSEWHERE}
      hostname = mail.example.com
      ssl = required
      ssl_key = <${folder}/key
      ssl_cert = <${folder}/cert
      auth_mechanisms = plain login xoauth2
      auth_failure_delay = 0
      mail_location = maildir:${folder}/mail
      submission_relay_host = 127.0.0.1
      submission_relay_port = ${await nextHop(letters)}
      submission_relay_trusted = yes
      passdb {
        driver = oauth2
        mechanisms = xoauth2
        args = ${folder}/oauth
      }
      passdb {
        driver = passwd-file
        mechanisms = plain login
        args = ${folder}/passwords
      }
      userdb {
        driver = static
        args = uid=${user} gid=${group}
      }
      service anvil {
        chroot =
        unix_listener anvil-auth-penalty {
          mode = 0
        }
      }
      service submission-login {
        chroot =
        inet_listener submission {
          port = ${ports.starttls}
        }
        inet_listener submissions {
          port = ${ports.tls}
          ssl = yes
        }
      }
    `,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  execFileSync('install', ['-d', '-o', user, join(folder, 'mail')]);
  await daemon(['dovecot', '-F', '-c', join(folder, 'settings')], ELSEWHERE, ports.starttls);
  return {
    letters,
    settings: (security = 'starttls') => ({ host: ELSEWHERE, port: ports[security], security, from: MAILBOX }),
  };
}
