// The same program, as C++.
#include "vector_add.c" // NOLINT(bugprone-suspicious-include)
