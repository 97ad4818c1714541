import { bundle } from '../../scripts/bundle.js';

export const setup = bundle;
