# Completion of muster for bash. The answers come quoted, and are never expanded or evaluated.
_muster() {
  local answer
  mapfile -t answer < <("${1/#\~/$HOME}" __complete bash "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)
  COMPREPLY=("${answer[@]:1}")
  case ${answer[0]-} in
    files) compopt -o default ;;
    stems) compopt -o nospace ;;
  esac
}
complete -F _muster muster
