// Each script hands the words so far to `git-somatize __complete`, and offers its lines: a word, a tab and what the word
// means. The line `:files` asks for the shell's own file names. No script lets the shell evaluate what comes back.

const bash = `# Completion for git-somatize. Git's own completion calls _git_somatize after "git somatize".
_git_somatize() {
  local line=\${COMP_LINE:0:COMP_POINT} words=() word glued at=0 dir=.
  # Bash breaks words at = and :, so the pieces that no space parted are joined again.
  for word in "\${COMP_WORDS[@]:0:COMP_CWORD}"; do
    glued=\${line%%[![:space:]]*}
    line=\${line#"$glued"}
    line=\${line#"$word"}
    if [[ -z $glued && \${#words[@]} -gt 0 ]]; then words[\${#words[@]} - 1]+=$word; else words+=("$word"); fi
  done
  if [[ $line == [[:space:]]* ]]; then
    words+=("\${line#"\${line%%[![:space:]]*}"}")
  else
    words[\${#words[@]} - 1]+=$line
  fi
  while [[ $at -lt \${#words[@]} && \${words[at]} != *somatize ]]; do
    [[ \${words[at]} == -C ]] && dir=\${words[at + 1]}
    at=$((at + 1))
  done
  # After an alias of git's, such as "git s", the words start at its place.
  [[ $at -eq \${#words[@]} ]] && at=\${__git_cmd_idx:-1}

  local current=\${words[\${#words[@]} - 1]} before
  before=\${current%"\${current##*[=:]}"}
  [[ $current == *@* && $COMP_WORDBREAKS == *@* ]] && before=\${current%@*}
  COMPREPLY=()
  while IFS=$'\\t' read -r word _; do
    if [[ $word == :files ]]; then
      compopt -o default +o nospace 2>/dev/null
    else
      word=\${word#"$before"}
      [[ $word == *[\\$\\\`\\"\\'\\;\\&\\|\\<\\>\\(\\)\\!\\{\\}\\#]* ]] && printf -v word %q "$word"
      COMPREPLY+=("$word ")
    fi
  done < <(git -C "$dir" somatize __complete "\${words[@]:at + 1}" 2>/dev/null)
}
complete -o nospace -F _git_somatize git-somatize
`;

const zsh = `#compdef git-somatize
#description version the reasoning of an investigation beside its code

# Zsh's completion of git calls _git-somatize after "git somatize".
_git-somatize() {
  local line ret=1
  local -a offered
  for line in "\${(@f)$(git-somatize __complete "\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}" 2>/dev/null)}"; do
    if [[ $line == :files ]]; then
      compset -P '--[^=]#='
      _files && ret=0
    elif [[ -n $line ]]; then
      offered+=("\${\${line%%$'\\t'*}//:/\\\\:}:\${line#*$'\\t'}")
    fi
  done
  (( $#offered )) && _describe -t values 'git somatize' offered && ret=0
  return ret
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
  _git-somatize "$@"
else
  compdef _git-somatize git-somatize
fi
`;

const fish = `# Completion for git-somatize.
function __git_somatize_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l at (contains -i -- somatize $words; or echo 1)
    test $words[1] = git; or set at 1
    set -e words[1..$at]
    for line in (git-somatize __complete $words "$current" 2>/dev/null)
        if test "$line" = :files
            __fish_complete_path "$current"
        else
            printf '%s\\n' $line
        end
    end
end
complete -c git-somatize -f -k -a '(__git_somatize_complete)'
# Not every version of fish turns to the line above after "git somatize".
complete -c git -n '__fish_git_using_command somatize' -f -k -a '(__git_somatize_complete)'
`;

export const SCRIPTS = { bash, zsh, fish };
