# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`.
# The commands and flags come from the program's own help.

_apus() {
  local word=${COMP_WORDS[COMP_CWORD]} commands command=() choices=
  commands=$("$1" --help | sed -nE 's/^ +apus ([a-z]+) .*/\1/p')
  if ((COMP_CWORD == 1)); then
    choices=$commands
  elif grep -qxF -e "${COMP_WORDS[1]}" <<<"$commands"; then
    command=("${COMP_WORDS[1]}")
  fi
  if [[ $word == -* ]]; then
    choices=$("$1" "${command[@]}" --help | sed -nE 's/^  (-[^ ]+(, -[^ ]+)*).*/\1/p' | tr -d ,)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _apus apus
