/* A project that uses the solver. Each macro stands for a later change to it. */
#include "solver.h"

#define TILE_BYTES 4096
#ifndef ROUNDS
#define ROUNDS 3
#endif

#ifdef EDITED
#line 100
#endif

static void free_tile(cl_mem tile)
{
    clReleaseMemObject(tile);
}

static void smooth(void)
{
    cl_mem tile = solver_allocate(TILE_BYTES);
    solver_clear(tile, TILE_BYTES);
#ifdef LEAKS
    solver_allocate(TILE_BYTES);
#endif
#ifdef FREES_TWICE
    free_tile(tile);
#endif
    free_tile(tile);
}

int main(void)
{
    solver_context();
    for (int round = 0; round < ROUNDS; round++)
        smooth();
    return 0;
}
