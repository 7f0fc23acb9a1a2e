/* The growth detector, on synthetic series. */
#include <criterion/criterion.h>
#include <math.h>

#include "report/ledger/growth.h"

#define POINTS 100

/* `shape` gives the count at a share of the run from 0 to 1. */
static double rate_of(double (*shape)(double), double seconds)
{
    struct clt_growth_point points[POINTS];
    for (int index = 0; index < POINTS; index++) {
        double share = (double)index / (POINTS - 1);
        points[index] = (struct clt_growth_point){share * seconds, (uint64_t)shape(share)};
    }
    return clt_growth_rate(points, POINTS);
}

#define SHAPE(name, count)                                                                         \
    static double name(double at)                                                                  \
    {                                                                                              \
        return count;                                                                              \
    }

SHAPE(steady, 1000 * at)
SHAPE(freed_at_the_end, at < 0.9 ? 1000 * at : 0)
SHAPE(late_start, at < 0.6 ? 0 : 1000 * (at - 0.6))
SHAPE(pool_then_leak, at < 0.5 ? fmin(10000 * at, 200) : 200 + 1000 * (at - 0.5))
SHAPE(rising_sawtooth, 1000 * at + 200 * fmod(at * 12, 1))
SHAPE(noisy_rise, 1000 * at + 100 * drand48())
SHAPE(few_steps, floor(12.5 * at))
SHAPE(speeding_up, 1000 * at * at)
SHAPE(slowing_down, 1000 * sqrt(at))

SHAPE(flat, 500 + 0 * at)
SHAPE(pool, fmin(2000 * at, 1000))
SHAPE(slow_pool, fmin(1000 * at, 750))
SHAPE(pool_freed_at_the_end, at < 0.95 ? fmin(2000 * at, 1000) : 0)
SHAPE(cache_that_saturates, 1000 * (1 - exp(-5 * at)))
SHAPE(start_up_ramp, at < 0.3 ? 1000 * at : 10)
SHAPE(sawtooth, 1000 * fmod(at * 9.7, 1))
SHAPE(two_teeth, at < 0.5 ? 1000 * at : 1050 * (at - 0.5))
SHAPE(tooth_and_a_half, 1000 * fmod(at * 1.5, 1))
SHAPE(one_jump, at < 0.9 ? 10 : 1000)
SHAPE(a_handful, 6 * at)
SHAPE(noise, 500 + 400 * drand48() + 0 * at)

struct named_shape {
    const char *name;
    double (*shape)(double);
};
#define NAMED(shape) {#shape, shape}

Test(growth, a_sustained_rise_is_growth)
{
    static const struct named_shape shapes[] = {
        NAMED(steady),         NAMED(freed_at_the_end), NAMED(late_start),
        NAMED(pool_then_leak), NAMED(rising_sawtooth),  NAMED(noisy_rise),
        NAMED(few_steps),      NAMED(speeding_up),      NAMED(slowing_down),
    };
    for (size_t index = 0; index < sizeof shapes / sizeof *shapes; index++) {
        cr_expect_gt(rate_of(shapes[index].shape, 2), 0, "%s in 2 s", shapes[index].name);
        cr_expect_gt(rate_of(shapes[index].shape, 86400), 0, "%s in a day", shapes[index].name);
    }
}

Test(growth, pools_ramps_and_sawteeth_are_not)
{
    static const struct named_shape shapes[] = {
        NAMED(flat),      NAMED(pool),      NAMED(slow_pool),        NAMED(pool_freed_at_the_end),
        NAMED(sawtooth),  NAMED(two_teeth), NAMED(tooth_and_a_half), NAMED(cache_that_saturates),
        NAMED(a_handful), NAMED(one_jump),  NAMED(start_up_ramp),
    };
    for (size_t index = 0; index < sizeof shapes / sizeof *shapes; index++) {
        cr_expect_eq(rate_of(shapes[index].shape, 2), 0, "%s in 2 s", shapes[index].name);
        cr_expect_eq(rate_of(shapes[index].shape, 86400), 0, "%s in a day", shapes[index].name);
    }
}

Test(growth, noise_is_not)
{
    srand48(1);
    for (int round = 0; round < 1000; round++)
        cr_assert_eq(rate_of(noise, 60), 0, "round %d", round);
}

Test(growth, a_short_run_is_all_start_up)
{
    cr_expect_eq(rate_of(steady, 0.5), 0);
    cr_expect_eq(clt_growth_rate(NULL, 0), 0);
}

Test(growth, the_rate_leaves_out_idle_time)
{
    cr_expect_float_eq(rate_of(steady, 10), 100, 1);
    cr_expect_float_eq(rate_of(late_start, 10), 100, 2);
    cr_expect_float_eq(rate_of(freed_at_the_end, 10), 100, 1);
}

Test(growth, needs_few_samples_when_they_are_dear)
{
    struct clt_growth_point points[9];
    for (int index = 0; index < 9; index++) {
        double seconds = 0.02 * pow(1.8, index);
        points[index] = (struct clt_growth_point){seconds, (uint64_t)(seconds * 1e6)};
    }
    cr_expect_float_eq(clt_growth_rate(points, 9), 1e6, 1e3);
}
