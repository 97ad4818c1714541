import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const ID = 'virtual:page-script';

/** A plugin, for the bundler and for the tests, that offers the HTML page's code as one string. */
export const pageScript = (onModules = () => {}) => ({
  name: 'page-script',
  resolveId: (id) => (id === ID ? `\0${ID}` : null),
  async load(id) {
    if (id !== `\0${ID}`) return null;
    const input = fileURLToPath(new URL('../src/page/main.ts', import.meta.url));
    const { output } = await build({
      input,
      platform: 'browser',
      write: false,
      output: { format: 'iife', minify: true },
    });
    onModules(output[0].moduleIds);
    return `export default ${JSON.stringify(output[0].code)};`;
  },
});
