import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { forwardTo } from './forward';

async function portOf(handle) {
  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return server.address().port;
}

const behindFront = async (handle) => portOf(forwardTo(await portOf(handle)));

it('passes the request on whole, with its sender, and every cookie back', async () => {
  const port = await behindFront(async (asked, response) => {
    const { method, url, headers } = asked;
    const body = Buffer.concat(await asked.toArray()).toString();
    response
      .writeHead(418, { 'set-cookie': ['a=1', 'b=2'] })
      .end(JSON.stringify([method, url, headers.host, headers['x-forwarded-for'], body]));
  });
  const ask = (headers) => fetch(`http://127.0.0.1:${port}/a%2Fb?q=%C3%A4`, { method: 'DELETE', body: 'ä', headers });
  const answer = await ask();
  expect([answer.status, answer.headers.getSetCookie(), await answer.json()]).toEqual([
    418,
    ['a=1', 'b=2'],
    ['DELETE', '/a%2Fb?q=%C3%A4', `127.0.0.1:${port}`, '127.0.0.1', 'ä'],
  ]);
  expect(await (await ask({ 'x-forwarded-for': '192.0.2.7' })).json()).toContain('192.0.2.7');
});

it('gives a client of HTTP/1.0 a streamed answer without chunks', async () => {
  const port = await behindFront((_, response) => response.write('one ', () => response.end('two')));
  const socket = connect(port, '127.0.0.1');
  socket.write('GET / HTTP/1.0\r\n\r\n');
  expect(Buffer.concat(await socket.toArray()).toString()).toMatch(/\r\n\r\none two$/);
});

it('a refusal reaches a client that sends its whole body first', async () => {
  const port = await behindFront((asked, response) =>
    asked.once('data', () => response.writeHead(413).end(asked.pause() && 'no')),
  );
  const call = request({ port, host: '127.0.0.1', method: 'POST' });
  const [[answer]] = await Promise.all([once(call, 'response'), once(call.end(Buffer.alloc(2 ** 25)), 'finish')]);
  expect([answer.statusCode, String(await answer.toArray())]).toEqual([413, 'no']);
});

it('an answer that breaks off never passes for a whole one, and a client that leaves ends the work', async () => {
  const left = [];
  const port = await behindFront(({ url }, response) => {
    response.on('close', () => left.push(url));
    response.write('half', () => url === '/broken' && response.destroy());
  });
  await expect(fetch(`http://127.0.0.1:${port}/broken`).then((answer) => answer.text())).rejects.toThrow();
  await (await fetch(`http://127.0.0.1:${port}/endless`)).body.cancel();
  await expect.poll(() => left).toEqual(['/broken', '/endless']);
});

it.each([
  ['POST / HTTP/1.1\r\ntrailer: checksum\r\ncontent-length: 1', 200],
  ['POST / HTTP/1.1\r\nexpect: 100-continue\r\ncontent-length: 1', 200],
  ['POST / HTTP/1.1\r\nupgrade: h2c\r\nx-name: \xe4\r\ncontent-length: 1', 200],
  ['POST /\xe4 HTTP/1.1\r\ncontent-length: 1', /200|400/],
  ['POST /a\tb HTTP/1.1\r\ncontent-length: 1', 400],
])('answers %j', async (head, status) => {
  const port = await behindFront((asked, response) => asked.resume().on('end', () => response.end()));
  const socket = connect(port, '127.0.0.1');
  socket.write(`${head}\r\nhost: here\r\nconnection: close\r\n\r\nx`, 'latin1');
  expect(/HTTP\/1.1 ([2-5]\d\d)/.exec(Buffer.concat(await socket.toArray()).toString())[1]).toMatch(new RegExp(status));
});
