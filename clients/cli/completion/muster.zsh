#compdef muster
# Completion of muster for zsh. compadd quotes the answers, which are never expanded or evaluated.
_muster() {
  local -a answer stems whole
  local line="${(j: :)words[1,CURRENT-1]} $QIPREFIX$PREFIX" each
  answer=("${(@f)$("${${(Q)words[1]}/#\~/$HOME}" __complete zsh "$line" 2>/dev/null)}")
  if [[ $answer[1] == files ]]; then
    compset -P '--[^=]#='
    _files
    return
  fi
  for each in "${(@)answer[2,-1]}"; do
    if [[ ${each%%$'\t'*} == *= ]]; then stems+=("$each"); else whole+=("$each"); fi
  done
  # _describe takes VALUE:DESCRIPTION.
  stems=("${(@)${(@)${(@)stems//\\/\\\\}//:/\\:}/$'\t'/:}")
  whole=("${(@)${(@)${(@)whole//\\/\\\\}//:/\\:}/$'\t'/:}")
  _describe muster whole -- stems -S ''
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
  _muster "$@"
else
  compdef _muster muster
fi
