#!/bin/sh
# The object API's macros compile without a warning, as C and C++, at every target version.
# Usage: headers.sh SOURCE_FOLDER GENERATED_FOLDER OPENCL_INCLUDE_FOLDER COMPILER
set -eu
source=$1 generated=$2 opencl=$3 own=$4

compile() {
    compiler=$1
    shift
    echo "$compiler $*"
    "$compiler" -fsyntax-only -Wall -Wextra -Wshadow -Wconversion -pedantic -Werror "$@" \
        -I"$source/include" -I"$generated/include" -idirafter "$opencl" \
        "$source/tests/objects/every_macro.h" "$source/examples/vector_add/vector_add.c"
}

for version in 100 110 120 200 210 220 300; do
    compile "$own" -x c -std=c11 -DCL_TARGET_OPENCL_VERSION=$version
done
for each in gcc clang; do
    if ! command -v "$each" >/dev/null; then
        echo "$each is not installed, so it is not tried"
        continue
    fi
    compile "$each" -x c -std=c11
    compile "$each" -x c++ -std=c++11 -DCL_TARGET_OPENCL_VERSION=110
    compile "$each" -x c++ -std=c++20
    echo "$each warns of CLT_SCOPED on an array, and only of that"
    for variable in 'one:0' 'two[2]:1'; do
        warnings=$(echo "void f(void *); void g(void) { CLT_SCOPED clt_buffer ${variable%:*}; f(&${variable%%[[:]*}); }" |
            "$each" -x c -O2 -S -o /dev/null -include cltrack/cltrack.h -I"$source/include" \
                -I"$generated/include" -idirafter "$opencl" - 2>&1 | grep -c 'warning: .*one object' || true)
        [ "$warnings" = "${variable#*:}" ]
    done
done
