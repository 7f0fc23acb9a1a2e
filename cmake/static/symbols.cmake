# cmake -DNM=... -DLIBRARY=libcltrack.so -DFOLDER=... -P symbols.cmake
# Lists the static library's public functions, which are the shared one's without the layer's: for
# forward.c, and for objcopy to rename and to keep.

execute_process(COMMAND "${NM}" --dynamic --defined-only "${LIBRARY}"
                OUTPUT_VARIABLE table RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "${NM} could not list the symbols of ${LIBRARY}")
endif()
string(REGEX MATCHALL " T cl[A-Za-z0-9_]+" names "${table}")
list(TRANSFORM names REPLACE "^ T " "")
list(FILTER names EXCLUDE REGEX "^cl[A-Za-z]+Layer")

# Local, this one would be lost where the user's objects have the same section group.
set(kept "DW.ref.__gcc_personality_v0\n")
foreach(name ${names})
  string(APPEND listed "SYMBOL(${name})\n")
  string(APPEND renamed "${name} ${name}.embedded\nclt_jump_${name} ${name}\n")
  string(APPEND kept "${name}\n")
endforeach()
file(WRITE "${FOLDER}/symbols.inc" "${listed}")
file(WRITE "${FOLDER}/renamed.txt" "${renamed}")
file(WRITE "${FOLDER}/kept.txt" "${kept}")
