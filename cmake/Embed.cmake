# Writes the bytes of INPUT to OUTPUT as a C++ string literal.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "\"${escaped}\"\n")
