import widest from './widest.js';

/** How Ink sizes a text in the bundle. Its own way remembers every line that it has ever seen. */
export default (text: string) => ({ width: widest(text), height: text === '' ? 0 : text.split('\n').length });
