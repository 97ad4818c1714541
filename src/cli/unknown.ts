import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import { didYouMean, nearMisses } from '../reasoning/lookup.js';
import { VERB_NAMES } from '../verbs/registry.js';
import { FACE_NAMES } from './faces.js';

export const unknownCommand = (name: string): Refusal =>
  new Refusal(
    'unknown-command',
    `there is no command ${firstLine(name)}`,
    didYouMean(nearMisses(name, [...VERB_NAMES, ...FACE_NAMES])) ?? 'List them with: git somatize -h',
  );
