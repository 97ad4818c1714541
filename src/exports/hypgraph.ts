export { type BundleReport, type Trust, verifyBundle } from '../hypgraph/verify/verify.js';
