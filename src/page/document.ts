import { sha256 } from '#sha256';
import bundled from 'virtual:page-script';
import { Markup, markup } from '../drawing/markup.js';
import { harmlessJson } from '../format/text.js';
import type { Embedded, Setting } from './embedded.js';
import { PAGE_STYLE } from './style.js';

// Only these two can end a script element or change how it is read.
const script = bundled.replace(/<(?=\/script|!--)/gi, '\\x3c');

const data = (value: unknown) => new Markup(harmlessJson(value).replaceAll('<', '\\u003c'));

const allowed = (source: string): string =>
  `'sha256-${btoa(sha256(source).replace(/../g, (byte) => String.fromCharCode(parseInt(byte, 16))))}'`;

/** The page's own script and style may run. Nothing else may, and nothing may be fetched or sent. */
const policy = (): string =>
  [
    "default-src 'none'",
    `script-src ${allowed(script)}`,
    `style-src ${allowed(PAGE_STYLE)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    'trusted-types page',
  ].join('; ');

/** One file that opens offline, checks the journal inside it, and draws what that says. */
export const pageHtml = (journal: Embedded, setting: Setting): string =>
  markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${setting.title}</title>
<style>${new Markup(PAGE_STYLE)}</style>
</head>
<body>
<div class="notice"><h1>${setting.title}</h1><p>Checking the journal inside this file…</p><p class="quiet">If this stays, open the file in a browser that runs JavaScript.</p></div>
<script type="application/json" id="setting">${data(setting)}</script>
<script type="application/json" id="journal">${data(journal)}</script>
<script>${new Markup(script)}</script>
</body>
</html>
`.source;
