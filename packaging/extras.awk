# Turns what `COMMAND --help` prints into a manual page. extras.sh sets the variables.

function escaped(text) {
  gsub(/\\/, "\\\\e", text)
  gsub(/-/, "\\-", text)
  gsub(/'/, "\\(aq", text)
  gsub(/`/, "\\(ga", text)
  return "\\&" text
}

# Sets `term` and `meaning` from a line of two columns.
function columns(line) {
  sub(/^ +/, "", line)
  term = line
  meaning = ""
  if (match(line, /  +/)) {
    term = substr(line, 1, RSTART - 1)
    meaning = substr(line, RSTART + RLENGTH)
  }
}

NR == 1 {
  sub(/\.$/, "")
  printf ".TH %s %s \"\" \"%s\" \"Muster manual\"\n", toupper(name), section, version
  print ".nh\n.ad l\n.SH NAME\n" name " \\- " escaped($0)
  next
}

/^Usage: / {
  print ".SH SYNOPSIS\n" escaped(substr($0, 8))
  next
}

/^[A-Z][^:]*:$/ {
  heading = toupper(substr($0, 1, length($0) - 1))
  print ".SH " (heading == "POSITIONALS" ? "ARGUMENTS" : heading)
  next
}

/^The verbs come from the campaign/ {
  print ".SH VERBS\nThey come from the campaign:\n.B " escaped(command " --help") "\nlists them."
  next
}

# An option, a command or an example.
/^  [^ ]/ {
  columns($0)
  print ".TP\n\\fB" escaped(term) "\\fR"
  if (meaning != "") print escaped(meaning)
  next
}

# The rest of a meaning.
/^   +[^ ]/ {
  sub(/^ +/, "")
  print escaped($0)
  next
}

/./ { print ".PP\n" escaped($0) }

END {
  print ".SH SEE ALSO"
  count = split(see, pages, " ")
  for (i = 1; i <= count; i++) {
    split(pages[i], parts, "(")
    print ".BR " escaped(parts[1]) " (" parts[2] (i < count ? "," : "")
  }
}
