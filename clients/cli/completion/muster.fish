# Completion of muster for fish, which quotes the answers itself.
function __muster_complete
    set -l program (commandline --tokenize --current-process)[1]
    set -l line (commandline --current-process --cut-at-cursor | string collect)
    set -l answer ($program __complete fish "$line" 2>/dev/null)
    if test "$answer[1]" = files
        __fish_complete_path (commandline --current-token --cut-at-cursor)
    else
        string join -- \n $answer[2..]
    end
end
complete --command muster --no-files --arguments '(__muster_complete)'
