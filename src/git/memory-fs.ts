// Made once, since isomorphic-git meets it for every object that it reads.
const ABSENT = Object.assign(new Error('no such file'), { code: 'ENOENT' });
const absent = () => Promise.reject(ABSENT);

/** As much of a file system as isomorphic-git needs to fetch one pack and read from it. */
export function memoryFs() {
  const files = new Map<string, Uint8Array>();
  const within = (folder: string) => [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
  const stat = async (path: string) => {
    const isFile = files.has(path);
    if (!isFile && within(path).length === 0) return absent();
    return { isFile: () => isFile, isDirectory: () => !isFile, isSymbolicLink: () => false };
  };
  const nothing = async () => {};
  return {
    promises: {
      async readFile(path: string, options?: string | { encoding?: string }) {
        const bytes = files.get(path);
        if (!bytes) return absent();
        return (typeof options === 'string' ? options : options?.encoding) ? new TextDecoder().decode(bytes) : bytes;
      },
      writeFile: async (path: string, data: string | Uint8Array) =>
        void files.set(path, typeof data === 'string' ? Buffer.from(data) : data),
      unlink: async (path: string) => void files.delete(path),
      readdir: async (folder: string) => [
        ...new Set(within(folder).map((path) => path.slice(folder.length + 1).split('/')[0]!)),
      ],
      stat,
      lstat: stat,
      mkdir: nothing,
      rmdir: nothing,
      readlink: absent,
      symlink: absent,
    },
  };
}
