/** `main.ts`, bundled for a browser by scripts/page-script.js. */
declare module 'virtual:page-script' {
  const script: string;
  export default script;
}
