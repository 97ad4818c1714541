/** The same parser, without the main entry's set-up for reading configuration files. */
declare module 'yargs-parser/browser' {
  export { default } from 'yargs-parser';
}
