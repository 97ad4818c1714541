# What the hooks share. $somatize is the folder that holds them.

# An amend or a rebase runs several of our hooks after it, and only the first for each new HEAD speaks.
somatize_hint() {
	case $1 in post-*)
		head=$(git rev-parse HEAD 2>&1)
		[ "$head" != "$(cat "$somatize/hinted" 2>/dev/null)" ] || return 0
		echo "$head" 2>/dev/null >"$somatize/hinted" || :
		;;
	esac
	echo "hint: the $1 hook of git somatize was skipped: git-somatize or node is not on the PATH" >&2
}

# Hands over to Node, and gives its exit status.
somatize_start() {
	if command -v git-somatize >/dev/null 2>&1 && command -v node >/dev/null 2>&1; then
		git-somatize hook "$@"
		return
	fi
	# An editor's PATH is often shorter than a shell's, so init noted where both were.
	somatize_node='' somatize_program=''
	[ ! -f "$somatize/installed.sh" ] || . "$somatize/installed.sh"
	[ -x "$somatize_node" ] || somatize_node=$(command -v node) || :
	if [ -z "$somatize_node" ] || [ ! -f "$somatize_program" ]; then
		somatize_hint "$1"
		return 127
	fi
	"$somatize_node" "$somatize_program" hook "$@"
}

# The same, but whatever happens there, the git command goes on.
somatize_run() {
	somatize_start "$@" || :
}

# Prints where a remote's journals are fetched to, if it was set up.
somatize_namespace() {
	set -f
	for refspec in $(git config --get-all "remote.$1.fetch" 2>/dev/null); do
		case $refspec in '+refs/somatize/tree*:refs/somatize-remotes/'*'/tree*')
			refspec=${refspec#*:}
			printf '%s\n' "${refspec%tree?}"
			break
			;;
		esac
	done
}

# After a pull: fetches the journal if the pull named a branch, since git then skips the refspec, and merges what came.
somatize_pulled() {
	case ${GIT_REFLOG_ACTION-} in
	pull | 'pull '*) ;;
	*) return 0 ;;
	esac
	set -f
	remote=''
	for word in ${GIT_REFLOG_ACTION#pull}; do
		case $word in -* | '('*) continue ;; esac
		if [ -n "$remote" ]; then
			somatize_run post-merge "$remote" </dev/null
			return 0
		fi
		[ -z "$(somatize_namespace "$word")" ] || remote=$word
	done
	arrived=$(git rev-list -1 --glob='refs/somatize-remotes/*' --not --glob='refs/somatize/tree*' -- 2>/dev/null)
	[ -z "$arrived" ] || somatize_run post-merge </dev/null
}
