export { openRemote, type RemoteOptions } from '../verbs/open-remote.js';
