import { sign } from '../drawing/dag/badge.js';
import { type Content, markup } from '../drawing/markup.js';
import { counted, shortId } from '../format/text.js';
import type { Proof } from './overview.js';

const button = (action: string, label: string, face: Content = label) =>
  markup`<button data-action="${action}" title="${label}" aria-label="${label}">${face}</button>`;

/** The parts of the page that are there throughout. */
export const frame = (title: string, { head, events, absent }: Proof): Content => markup`
<header>
  <h1>${title}</h1>
  <button id="chain" data-action="proof">
    <svg class="dag" width="10" height="10">${sign('tick', 0, 0)}</svg>
    <b>Chain verified${absent > 0 && ', incomplete'}</b>
    <span class="quiet wide">${counted(events, 'event')}${head && `, head ${shortId(head)}`}</span>
  </button>
  <input id="search" type="search" placeholder="Search" aria-label="Search the moves" autocomplete="off">
</header>
<main>
  <svg id="canvas" class="dag" tabindex="0" role="application" aria-label="The moves. Arrow keys go from one to the next."><g id="world"></g></svg>
  <nav>
    <button id="lines" data-action="lines"></button>
    ${[button('out', 'Zoom out', '−'), button('in', 'Zoom in', '+'), button('fit', 'See the whole figure', 'Fit'), button('help', 'Keys and edges', '?')]}
  </nav>
</main>
<aside id="panel" aria-live="polite"></aside>
<footer>
  ${[button('earlier', 'One event back', '‹'), button('later', 'One event on', '›')]}
  <input id="time" type="range" min="0" aria-label="History">
  <output id="moment" for="time"></output>
</footer>`;

export const brokenNotice = (title: string, problem: string): Content =>
  markup`<div class="notice" role="alert"><p class="quiet">${title}</p><h1 id="chain">Chain broken</h1><pre>${problem}</pre><p>This file was changed after it was made, so nothing in it is shown. Ask for a new copy, made with <code>git somatize draw -o FILE.html</code>.</p></div>`;
