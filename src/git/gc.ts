import { messageOf } from '../format/refusal.js';

/** `git gc` removes empty folders of objects, even one that another git has just made and is about to write in. */
export const FOLDER_SWEPT = /unable to create temporary file: No such file or directory/;

const TRIES = 5;

/** Has git store objects, and again if gc got in its way. That git must speak English. */
export async function despiteGc<T>(store: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await store();
    } catch (error) {
      if (tries === TRIES || !FOLDER_SWEPT.test(messageOf(error))) throw error;
    }
  }
}
