// Hands each connection on a loopback port to an OpenSSH server, as inetd does. So the port is free, and no daemon is left.
import { spawn } from 'node:child_process';
import { createServer } from 'node:net';

const [sshd, ...args] = process.argv.slice(2);
const server = createServer({ pauseOnConnect: true }, (socket) => {
  spawn(sshd, ['-i', ...args], { stdio: [socket, socket, 'ignore'] });
  socket.destroy();
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
process.stdin.on('end', () => process.exit()).resume();
