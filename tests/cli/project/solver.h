/* A third party's library, with one-time objects and a leak. */
#ifndef TESTS_CLI_PROJECT_SOLVER_H
#define TESTS_CLI_PROJECT_SOLVER_H

#include <CL/cl.h>

cl_context solver_context(void);
cl_mem solver_allocate(size_t bytes);
void solver_clear(cl_mem buffer, size_t bytes);

#endif
