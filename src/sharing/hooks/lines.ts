// The shell that leads from one of git's hooks to our script for it.

export const HOOKS = ['pre-push', 'post-commit', 'post-rewrite', 'post-merge'] as const;
export type Hook = (typeof HOOKS)[number];

const TAKES_INPUT: Hook[] = ['pre-push', 'post-rewrite'];

/** Finds the scripts with builtins alone, from any worktree, and after the repository has been moved. */
export const LOCATE = [
  'somatize=${GIT_DIR:-.git}',
  '[ ! -f "$somatize/commondir" ] || somatize=$somatize/../..',
  'somatize=$somatize/somatize/hooks',
];

const script = (hook: Hook) => `"$somatize/${hook}"`;

/** Only pre-push may fail the git command, and its script does that only to stop a leak. */
function calling(hook: Hook, piping = ''): string {
  const run = `${piping}sh ${script(hook)} "$@" || ${hook === 'pre-push' ? 'exit' : ':'}`;
  return `[ ! -f ${script(hook)} ] || ${hook === 'post-commit' ? `. ${script(hook)}` : run}`;
}

/** For `hook.<name>.command`, to which git appends the hook's arguments. */
export const commandFor = (hook: Hook): string => [...LOCATE, calling(hook), ':'].join('; ');

/** Lines for the top of a shell hook. They leave it its arguments and its input. */
export function linesFor(hook: Hook, alsoWithInput: string[] = []): string[] {
  if (!TAKES_INPUT.includes(hook)) return [...LOCATE, calling(hook)];
  return [
    ...LOCATE,
    'somatize_input=$(cat)',
    calling(hook, `printf '%s\\n' "$somatize_input" | `),
    ...alsoWithInput,
    '[ -z "$somatize_input" ] || exec <<SOMATIZE',
    '$somatize_input',
    'SOMATIZE',
  ];
}

/** Git LFS installs its hook only where there is none, and says nothing: pushes would go without their large files. */
export const STAND_IN_FOR_LFS = [
  'if [ -d "$somatize/../../lfs/objects" ] && command -v git-lfs >/dev/null 2>&1; then',
  `\tprintf '%s\\n' "$somatize_input" | git lfs pre-push "$@" || exit`,
  'fi',
];

const callIn = (hook: Hook, text: string) =>
  new RegExp(`^[^#\\n]*(\\$somatize|somatize/hooks)/${hook}.*`, 'm').exec(text)?.[0];

/** Whether the text of a hook leads to our script, by the lines above or by the user's own. */
export const callsScript = (hook: Hook, text: string): boolean => callIn(hook, text) !== undefined;

/** Whether the text of a hook goes on with a push that our script has stopped. */
export const ignoresRefusal = (text: string): boolean => /\|\| *(:|true) *$/.test(callIn('pre-push', text) ?? '');
