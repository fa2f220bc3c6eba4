import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** An HTTP server on loopback that is gone when the test ends. Returns its address. */
export async function listening(handle) {
  const server = createServer(async (request, response) =>
    handle(request, response, Buffer.concat(await request.toArray())),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
