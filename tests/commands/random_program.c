/* Queues in and out of order, events, markers, barriers, user events, a semaphore, and host waits.
 */
#include "tests/commands/random_program.h"

#include "tests/programs/fixture.h"

#define QUEUES 5         /* the odd ones are out of order, and the last only ends a program */
#define CELLS 64         /* of a buffer */
#define CELL ((size_t)4) /* bytes, so that half a buffer is aligned for a sub-buffer */
#define WAITS_MAX 3
#define LAST_STEPS 5 /* kept for the user events and the signal that are left */

typedef cl_int (*semaphore_call)(cl_command_queue, cl_uint, void **, void *, cl_uint,
                                 const cl_event *, cl_event *);

static cl_command_queue queues[QUEUES];
static cl_mem buffers[BUFFERS], upper_halves[BUFFERS];
static cl_kernel kernel;
static void *semaphore;
static semaphore_call semaphore_calls[2]; /* wait, signal */

static struct state {
    struct program *program;
    uint64_t random;
    bool is_verbose;
    cl_event events[STEPS_MAX];
    uint64_t with_event, on_queue[QUEUES], barriers, unset;
    int open_wait, open_signal; /* the step that still lacks its other half, or -1 */
    /* Of the step under way. */
    int step, queue;
    cl_uint wait_count;
    cl_event waits[WAITS_MAX];
} now;

#define BEFORE now.program->graph.before
#define TOUCH now.program->graph.touches[now.step]
#define QUEUE queues[now.queue]
#define EVENTS now.wait_count, now.wait_count ? now.waits : NULL, take_event()
#define CALL(call)                                                                                 \
    ((void)(now.is_verbose && printf("%2d, queue %d: %s\n", now.step, now.queue, #call)), OK(call))

static unsigned below(unsigned limit)
{
    now.random = now.random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)((now.random >> 32) * limit >> 32);
}

/* One of the nodes, and most often the latest; or -1. */
static int pick(uint64_t nodes)
{
    for (unsigned skip = below(2) ? 0 : below(STEPS_MAX); skip && nodes & (nodes - 1); skip--)
        nodes &= ~BIT(63 - __builtin_clzll(nodes));
    return nodes ? 63 - __builtin_clzll(nodes) : -1;
}

static bool is_held_back(uint64_t nodes)
{
    uint64_t gates = now.unset | (now.open_wait < 0 ? 0 : BIT(now.open_wait));
    return gates && graph_reach(&now.program->graph, nodes) & gates;
}

static cl_event *take_event(void)
{
    if (below(4) == 0)
        return NULL;
    now.with_event |= BIT(now.step);
    return &now.events[now.step];
}

static uint64_t pick_waits(unsigned most)
{
    uint64_t awaited = 0;
    now.wait_count = 0;
    for (unsigned left = now.with_event ? below(most + 1) : 0; left; left--) {
        int node = pick(now.with_event);
        awaited |= BIT(node);
        now.waits[now.wait_count++] = now.events[node];
    }
    return awaited;
}

static void place(bool is_marker, unsigned most_waits)
{
    uint64_t awaited = pick_waits(most_waits), earlier = now.on_queue[now.queue];
    bool follows_all = now.queue % 2 == 0 || (is_marker && !awaited);
    BEFORE[now.step] |= awaited | (follows_all ? earlier : earlier & now.barriers) |
                        (now.step ? BIT(HOST(now.step - 1)) : 0);
    now.on_queue[now.queue] |= BIT(now.step);
}

/* Random rows of a buffer, as a mask. */
static uint64_t rows(size_t origin[3], const size_t region[3], size_t pitches[2])
{
    pitches[0] = region[0] + below(3);
    pitches[1] = pitches[0] * (region[1] + below(2));
    origin[0] = below(16), origin[1] = origin[2] = 0;
    uint64_t mask = 0;
    for (size_t z = 0; z < region[2]; z++)
        for (size_t y = 0; y < region[1]; y++)
            mask |= (BIT(region[0]) - 1) << (origin[0] + y * pitches[0] + z * pitches[1]);
    origin[0] *= CELL, pitches[0] *= CELL, pitches[1] *= CELL;
    return mask;
}

static void copy_rectangle(unsigned source)
{
    unsigned target = (source + 1 + below(BUFFERS - 1)) % BUFFERS;
    size_t region[3] = {1 + below(3), 1 + below(3), 1 + below(2)}, from[3], to[3], a[2], b[2];
    TOUCH.reads[source] = rows(from, region, a);
    TOUCH.writes[target] = rows(to, region, b);
    region[0] *= CELL;
    CALL(clEnqueueCopyBufferRect(QUEUE, buffers[source], buffers[target], from, to, region, a[0],
                                 a[1], b[0], b[1], EVENTS));
}

static void use_memory(void)
{
    static char host[STEPS_MAX][CELLS * CELL];
    place(false, WAITS_MAX);
    unsigned index = below(BUFFERS), base = below(3) ? 0 : CELLS / 2, what = below(8);
    size_t size = 1 + below(CELLS / 4), offset = below(CELLS - base - size + 1);
    cl_mem buffer = base ? upper_halves[index] : buffers[index];
    uint64_t mask = (BIT(size) - 1) << (base + offset);
    offset *= CELL, size *= CELL;
    if (what < 3) {
        TOUCH.writes[index] = mask;
        CALL(clEnqueueFillBuffer(QUEUE, buffer, host, 1, offset, size, EVENTS));
    } else if (what < 5) {
        bool blocks = below(3) == 0 && !is_held_back(BIT(now.step));
        TOUCH.reads[index] = mask;
        BEFORE[HOST(now.step)] |= blocks ? BIT(now.step) : 0;
        CALL(clEnqueueReadBuffer(QUEUE, buffer, blocks, offset, size, host[now.step], EVENTS));
    } else if (what < 7) {
        copy_rectangle(index);
    } else {
        TOUCH.writes[index] = UINT64_MAX << base;
        TOUCH.is_kernel = true;
        OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
        CALL(clEnqueueNDRangeKernel(QUEUE, kernel, 1, NULL, &size, NULL, EVENTS));
    }
}

static void order(bool is_barrier)
{
    place(true, WAITS_MAX);
    now.barriers |= is_barrier ? BIT(now.step) : 0;
    if (is_barrier)
        CALL(clEnqueueBarrierWithWaitList(QUEUE, EVENTS));
    else
        CALL(clEnqueueMarkerWithWaitList(QUEUE, EVENTS));
}

static void use_semaphore(unsigned most_waits)
{
    bool signals = now.open_wait >= 0 || (now.open_signal < 0 && below(2));
    place(false, most_waits);
    if (now.open_wait >= 0 &&
        graph_reach(&now.program->graph, BIT(now.step)) & BIT(now.open_wait)) {
        /* A signal here would wait for itself. */
        CALL(clEnqueueMigrateMemObjects(QUEUE, 1, buffers, 0, EVENTS));
        TOUCH.reads[0] = UINT64_MAX;
        return;
    }
    if (now.open_wait >= 0)
        BEFORE[now.open_wait] |= BIT(now.step);
    if (now.open_signal >= 0)
        BEFORE[now.step] |= BIT(now.open_signal);
    bool is_first = now.open_wait < 0 && now.open_signal < 0;
    now.open_wait = is_first && !signals ? now.step : -1;
    now.open_signal = is_first && signals ? now.step : -1;
    CALL(semaphore_calls[signals](QUEUE, 1, &semaphore, NULL, EVENTS));
}

static void use_user_event(bool creates)
{
    int node = creates ? now.step : pick(now.unset);
    CHECK(node >= 0);
    now.unset ^= BIT(node);
    now.with_event |= BIT(node);
    if (creates) {
        CALL(!(now.events[node] = clCreateUserEvent(context, NULL)));
    } else {
        BEFORE[node] |= BIT(HOST(now.step));
        CALL(clSetUserEventStatus(now.events[node], CL_COMPLETE));
    }
}

static void CL_CALLBACK ignore(cl_event event, cl_int status, void *data)
{
    (void)event, (void)status, (void)data;
}

static void wait_on_host(void)
{
    unsigned how = below(4);
    uint64_t awaited = how == 0 ? now.on_queue[now.queue] : pick_waits(how == 1 ? WAITS_MAX : 1);
    if (!awaited || is_held_back(awaited))
        return;
    BEFORE[HOST(now.step)] |= awaited;
    cl_int status;
    if (how == 0)
        CALL(clFinish(QUEUE));
    else if (how == 1)
        CALL(clWaitForEvents(now.wait_count, now.waits));
    else if (how == 2)
        CALL(clGetEventInfo(*now.waits, CL_EVENT_COMMAND_EXECUTION_STATUS, 4, &status, NULL));
    else
        CALL(clSetEventCallback(*now.waits, CL_COMPLETE, ignore, NULL));
}

static __attribute__((noinline)) void take_step(int queue_count, bool is_ending)
{
    unsigned what = below(20);
    now.queue = is_ending ? QUEUES - 1 : (now.queue + (int)below(queue_count)) % (QUEUES - 1);
    BEFORE[HOST(now.step)] |= now.step ? BIT(HOST(now.step - 1)) : 0;
    if (is_ending && now.unset)
        use_user_event(false);
    else if (is_ending || what == 0)
        use_semaphore(is_ending ? 0 : 1);
    else if (what < 4)
        use_user_event(!now.unset ||
                       (below(2) && __builtin_popcountll(now.unset) < LAST_STEPS - 1));
    else if (what < 7)
        order(below(2));
    else if (what < 10)
        wait_on_host();
    else
        use_memory();
    now.program->held_back |= is_held_back(BIT(now.step)) ? BIT(now.step) : 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is how a finding's stack tells its step */
static __attribute__((noinline)) void descend(int depth, int queue_count, bool is_ending)
{
    static void (*volatile again)(int, int, bool) = descend;
    if (depth >= 0)
        again(depth - 1, queue_count, is_ending);
    else
        take_step(queue_count, is_ending);
}

void program_run(struct program *program, uint64_t seed, bool is_verbose)
{
    *program = (struct program){0};
    now = (struct state){program, seed * UINT64_C(0x9e3779b97f4a7c15), is_verbose, .open_wait = -1,
                         .open_signal = -1};
    int length = 2 + (int)below(STEPS_MAX - LAST_STEPS - 1), queue_count = 1 + (int)below(4);
    now.queue = (int)below(QUEUES - 1);
    for (; now.step < length || now.unset || now.open_wait >= 0 || now.open_signal >= 0; now.step++)
        descend(now.step, queue_count, now.step >= length);
    program->steps = now.step;
    for (int i = 0; i < QUEUES; i++)
        OK(clFinish(queues[i]));
    for (int step = 0; step < now.step; step++)
        if (now.events[step])
            OK(clReleaseEvent(now.events[step]));
}

void programs_prepare(void)
{
    fixture_open();
    for (int i = 0; i < QUEUES; i++)
        queues[i] = clCreateCommandQueue(context, device,
                                         i % 2 ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0, NULL);
    for (int i = 0; i < BUFFERS; i++) {
        cl_buffer_region half = {CELLS * CELL / 2, CELLS * CELL / 2};
        buffers[i] = clCreateBuffer(context, 0, CELLS * CELL, NULL, NULL);
        upper_halves[i] =
            clCreateSubBuffer(buffers[i], 0, CL_BUFFER_CREATE_TYPE_REGION, &half, NULL);
        CHECK(upper_halves[i] != NULL);
    }
    kernel = make_kernel(buffers[0]);
    create_semaphore_function create = extension_function("clCreateSemaphoreWithPropertiesKHR");
    semaphore = create(context, NULL, NULL);
    semaphore_calls[0] = extension_function("clEnqueueWaitSemaphoresKHR");
    semaphore_calls[1] = extension_function("clEnqueueSignalSemaphoresKHR");
}
