export { layout } from '../drawing/dag/layout.js';
export type { Layout, LayoutCard, LayoutEdge, LayoutOptions, LayoutRows } from '../drawing/dag/layout.js';
