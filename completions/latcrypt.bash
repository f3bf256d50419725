# bash completion for latcrypt. It reads the program's --help, so it is never out of date.

_latcrypt() {
  local program=$1 word=$2 before=$3 command=("${COMP_WORDS[1]}") help value choices=
  [ "${command[0]}" != batch ] || command+=("${COMP_WORDS[2]}")
  if ((COMP_CWORD == 1)); then
    choices=$("$program" --help | sed -n 's/^  \([a-z]\{1,\}\) .*/\1/p' | uniq)
  elif ((COMP_CWORD == ${#command[@]})); then
    choices=$("$program" --help | sed -n 's/^  batch \([a-z]*\).*/\1/p')
  elif help=$("$program" "${command[@]}" --help 2>/dev/null); then
    value=$(awk -F '  +' -v option="$before" '/^ +-/ {
      n = split($2, names, /,? /)
      for (i = 1; i < n; i++) if (names[i] == option && names[n] !~ /^-/) print names[n]
    }' <<<"$help")
    case $value in
      ALG) choices=$("$program" algorithms | awk 'NR > 1 { print $1 }') ;;
      HASH) choices=$(echo sha{,3-}{224,256,384,512} sha512-{224,256} shake{128,256}) ;;
      *'|'*) choices=${value//|/ } ;;
      '') [[ $word != -* ]] || choices=$(sed -n 's/^  .\{4\}\(--[a-z-]*\).*/\1/p' <<<"$help") ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _latcrypt latcrypt
