/* The look-up from any address to the allocation around it. */
#include "registry/store/allocations.h"

#include <stdlib.h>

#include "tests/registry/fixture.h"

TestSuite(allocations, .init = start_with_context);

#define PLACES 200
#define BYTES 40 /* less than the space between two handles */

static uint64_t start_around(unsigned place, int offset)
{
    return clt_allocation_around((char *)HANDLE(place) + offset).start;
}

Test(allocations, are_found_from_their_first_byte_to_their_last_while_held)
{
    bool is_held[PLACES] = {0};
    unsigned seed = 1;
    for (int step = 0; step < 2000; step++) {
        unsigned place = (unsigned)rand_r(&seed) % PLACES;
        if ((is_held[place] ^= true))
            create(CLT_SVM, HANDLE(place), CONTEXT, BYTES);
        else
            release(HANDLE(place));
        for (place = 0; place < PLACES; place++) {
            uint64_t start = is_held[place] ? (uintptr_t)HANDLE(place) : 0;
            if (start_around(place, 0) != start || start_around(place, BYTES - 1) != start ||
                start_around(place, BYTES))
                cr_assert_fail("place %u at step %d", place, step);
        }
    }
}

Test(allocations, give_way_to_a_new_one_that_overlaps_them)
{
    create(CLT_SVM, HANDLE(1), CONTEXT, BYTES);
    create(CLT_SVM, HANDLE(2), CONTEXT, BYTES);
    create(CLT_SVM, HANDLE(0), CONTEXT, 1000);
    release(HANDLE(1));
    cr_assert_eq(start_around(1, 0), (uintptr_t)HANDLE(0));
    cr_assert_eq(start_around(2, 0), (uintptr_t)HANDLE(0));
}

static void allocate_and_look_up(unsigned number)
{
    for (unsigned round = 0; round < 5000; round++) {
        unsigned place = round % 50 * 4 + number;
        if (round >= 50)
            release(HANDLE(place));
        create(CLT_SVM, HANDLE(place), CONTEXT, BYTES);
        for (unsigned own = number; own <= place; own += 4)
            if (start_around(own, 1) != (uintptr_t)HANDLE(own))
                abort();
    }
}

Test(allocations, are_found_while_other_threads_allocate_and_free)
{
    run_threads(4, allocate_and_look_up);
    cr_assert_eq(all_occurrences(), 0);
}
