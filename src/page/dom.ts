import { type Content, markup } from '../drawing/markup.js';

interface Policy {
  createHTML(source: string): string;
}

const unchanged: Policy = { createHTML: (source) => source };
const { trustedTypes } = globalThis as { trustedTypes?: { createPolicy(name: string, rules: Policy): Policy } };
// The page's security policy lets markup in through this alone.
const gate = trustedTypes?.createPolicy('page', unchanged) ?? unchanged;

export function fill(element: Element, content: Content): void {
  element.innerHTML = gate.createHTML(markup`${content}`.source);
}

export const byId = <Found extends Element = HTMLElement>(id: string): Found => document.querySelector(`#${id}`)!;

/** The value of `data-NAME` on what an event happened to, or on the nearest element around it. */
export const dataOf = ({ target }: Event, name: string): string | undefined =>
  (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;

/** Gives a function that runs `task` before the next frame, however often it is called until then. */
export function onceAFrame(task: () => void): () => void {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      task();
    });
  };
}
