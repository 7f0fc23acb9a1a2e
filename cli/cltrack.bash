# Bash completion for cltrack. It asks the command what may come next: see cli/arguments/command.h.
# shellcheck shell=bash

_cltrack_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$1" -- "$2")
}

_cltrack_tracked_pids() {
    find /proc/[0-9]*/fd -lname '/memfd:cltrack-ledger*' 2>/dev/null | cut -d/ -f3 | sort -un
}

_cltrack() {
    # Bash splits --name=value at =, : and @. Each argument is joined at the index of its first part.
    local words=() index
    for ((index = 1; index <= COMP_CWORD; index++)); do
        if ((index > 1)) && [[ ${COMP_WORDS[index]} == [=:@] || ${COMP_WORDS[index - 1]} == [=:@] ]]; then
            words[-1]+=${COMP_WORDS[index]}
        else
            words[index]=${COMP_WORDS[index]}
        fi
    done

    local source program offers offer starts=("${!words[@]}") word=${COMP_WORDS[COMP_CWORD]#=}
    { read -r source program && mapfile -t offers; } < <(
        "${COMP_WORDS[0]/#\~/$HOME}" --complete "${words[@]}" 2>/dev/null)
    [[ $source == pids ]] && mapfile -t offers < <(_cltrack_tracked_pids)
    COMPREPLY=()
    for offer in "${offers[@]}"; do
        [[ $offer == "$word"* ]] && COMPREPLY+=("$offer")
    done
    [[ ${COMPREPLY[*]} == *[=@] ]] && compopt -o nospace 2>/dev/null

    case $source in
    files) _cltrack_files -f "$word" ;;
    folders) _cltrack_files -d "$word" ;;
    programs) [[ $word ]] && _cltrack_files -c "$word" ;;
    arguments)
        if declare -F _command_offset >/dev/null; then
            _command_offset "${starts[program]}"
        else
            _cltrack_files -f "$word"
        fi
        ;;
    esac
    return 0
}

complete -F _cltrack cltrack
