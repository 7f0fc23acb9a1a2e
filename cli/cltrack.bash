# Bash completion for cltrack. Flags and subcommands come from the command's own --help.
# shellcheck shell=bash

# Offers each line of standard input that begins with $1.
_cltrack_offer() {
    local line
    while IFS= read -r line; do
        [[ $line == "$1"* ]] && COMPREPLY+=("$line")
    done
}

_cltrack_files() {
    compopt -o filenames 2>/dev/null
    _cltrack_offer "" < <(compgen "$1" -- "$2")
}

# The value $2 of the flag $1.
_cltrack_value() {
    local words=()
    case $1 in
    --on-misuse) words=(pass refuse abort) ;;
    --attach) words=(auto audit) ;;
    --sort) words=(count bytes rate) ;;
    --type) words=(cpu gpu accelerator custom) ;;
    --format) words=(text json html sarif folded folded-count) ;;
    --trace) _cltrack_files -d "$2" ;;
    --log-path | --json | --html | --output | --observer | --*suppressions) _cltrack_files -f "$2" ;;
    esac
    ((${#words[@]})) && _cltrack_offer "$2" < <(printf '%s\n' "${words[@]}")
}

# The flags that begin with $1, of the command that the other arguments spell.
_cltrack_flags() {
    _cltrack_offer "$1" < <("${@:2}" --help 2>/dev/null |
        sed -nE 's/^ +(-[a-z], )?(--[a-z-]+=?).*/\2/p')
    [[ ${COMPREPLY[*]} == *= ]] && compopt -o nospace 2>/dev/null
}

_cltrack_subcommands() {
    "$1" --help 2>/dev/null | sed -nE '/^Subcommands/,/^$/s/^  ([a-z]+) .*/\1/p'
}

_cltrack_tracked_pids() {
    find /proc/[0-9]*/fd -lname '/memfd:cltrack-ledger*' 2>/dev/null | cut -d/ -f3 | sort -un
}

# Prints the index of the program's name among the words from $1 to the cursor, if it is there.
_cltrack_program_index() {
    local index
    for ((index = $1; index <= COMP_CWORD; index++)); do
        # Bash makes three words of --name=value, and also splits a value at : and @.
        if [[ ${COMP_WORDS[index]} != -* && ${COMP_WORDS[index]} != [=:@] &&
            ${COMP_WORDS[index - 1]} != [=:@] ]]; then
            echo "$index"
            return
        fi
    done
}

_cltrack() {
    local command=${COMP_WORDS[0]/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]}
    local subcommand="" program=""
    COMPREPLY=()
    if ((COMP_CWORD > 1)); then
        subcommand=$(_cltrack_subcommands "$command" | grep -Fx -- "${COMP_WORDS[1]}")
    fi
    case $subcommand in
    "") program=$(_cltrack_program_index 1) ;;
    sweep) program=$(_cltrack_program_index 2) ;;
    esac

    if [[ $program && $program -lt $COMP_CWORD ]]; then
        if declare -F _command_offset >/dev/null; then
            _command_offset "$program"
        else
            _cltrack_files -f "$word"
        fi
    elif [[ $word == = ]]; then
        _cltrack_value "${COMP_WORDS[COMP_CWORD - 1]}" ""
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == = ]]; then
        _cltrack_value "${COMP_WORDS[COMP_CWORD - 2]}" "$word"
    elif [[ $word == -* ]]; then
        _cltrack_flags "$word" "$command" ${subcommand:+"$subcommand"}
    elif [[ $program ]]; then
        ((COMP_CWORD == 1)) && _cltrack_offer "$word" < <(_cltrack_subcommands "$command")
        [[ $word ]] && _cltrack_files -c "$word"
    elif [[ $subcommand == snapshot || $subcommand == top ]]; then
        _cltrack_offer "$word" < <(_cltrack_tracked_pids)
    else
        _cltrack_files -f "$word"
    fi
    return 0
}

complete -F _cltrack cltrack
