// Serves a folder of bare repositories through `git http-backend` on loopback. It is a process of its own, so that a test
// can wait for git. In that folder, the file `mode` says how to behave, and `requests` lists what was asked.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';

const root = process.argv[2];
const mode = () => (existsSync(join(root, 'mode')) ? readFileSync(join(root, 'mode'), 'utf8').split(' ') : []);

function backend(request, response) {
  const url = new URL(request.url, 'http://127.0.0.1');
  const env = {
    ...process.env,
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: '1',
    REMOTE_USER: 'tester',
    PATH_INFO: url.pathname,
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers['content-type'],
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    GIT_PROTOCOL: request.headers['git-protocol'],
  };
  const child = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  request.pipe(child.stdin.on('error', () => {}));
  const chunks = [];
  child.stdout.on('data', (chunk) => chunks.push(chunk));
  child.on('close', () => {
    const output = Buffer.concat(chunks);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.toString('latin1', 0, end).split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(parseInt(Status), headers).end(output.subarray(end + 4));
  });
}

const server = createServer((request, response) => {
  appendFileSync(join(root, 'requests'), `${request.method} ${request.url}\n`);
  const [how, token] = mode();
  const password = Buffer.from(request.headers.authorization?.slice(6) ?? '', 'base64').toString();
  // The header lets a test's own git through, and keeps the trouble for the git that a hook starts.
  if (how === 'slow' && !request.headers['x-spared']) return;
  if (how === 'down' && !request.headers['x-spared']) request.socket.destroy();
  else if (how === 'token' && !password.endsWith(`:${token}`))
    response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end();
  else if (how === 'proxied' && !request.headers.via) response.writeHead(403).end();
  else backend(request, response);
});

// A proxy that leads to that server and nowhere else.
const proxy = createServer((request, response) => {
  const { pathname, search } = new URL(request.url);
  const headers = { ...request.headers, via: '1.1 proxy' };
  const to = { host: '127.0.0.1', port: server.address().port, path: pathname + search, method: request.method };
  request.pipe(
    forward({ ...to, headers }, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))),
  );
});

await Promise.all([server, proxy].map((each) => once(each.listen(0, '127.0.0.1'), 'listening')));
console.log(`${server.address().port} ${proxy.address().port}`);
process.stdin.on('end', () => process.exit()).resume();
