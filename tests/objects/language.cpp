// The macros, as C++ expands them. arguments.c checks what they did.
#define use_every_macro use_every_macro_in_cpp
#include <cltrack/cltrack.h>

extern "C" int use_every_macro(clt_queue queue, clt_kernel kernel, clt_buffer buffer, clt_svm svm);

#include "tests/objects/every_macro.h"
