import { widthOf } from './cells.js';

/** How Ink measures text in the bundle. Its own way segments every line that is not ASCII, for every frame. */
export default (text: string): number => Math.max(...text.split('\n').map(widthOf));
