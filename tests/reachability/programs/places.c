/* Handles in the memory of one thread. */
#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>

#include "tests/reachability/programs/hoard.h"

#define MEBIBYTE_SLOTS ((size_t)1 << 17)

static void global(void)
{
    keep(KEPT());
}

static void dropped(void)
{
    for (int i = 0; i < 10; i++)
        LOST();
}

static void heap_chain(void)
{
    slot *node = new_slots(3);
    node[2] = KEPT();
    for (size_t i = 0; i < 1000; i++) {
        slot *before = new_slots(1 + i);
        before[i] = (void *)node;
        node = before;
    }
    keep(node);
}

static void inner_pointer(void)
{
    slot *slots = new_slots(5000);
    slots[0] = KEPT();
    keep(&slots[4999]);
}

static void lost_cycle(void)
{
    slot *one = new_slots(2), *other = new_slots(2);
    one[0] = (void *)other;
    other[0] = (void *)one;
    other[1] = LOST();
}

/* malloc gives the spare chunk out again, with the links that it had in its bin. */
static void uninitialized_neighbour(void)
{
    slot *lost = new_slots(10001), *volatile spare = new_slots(10000);
    keep(new_slots(10000));
    lost[0] = LOST();
    free((void *)spare);
    keep(malloc(100000));
    keep(malloc(10000 * sizeof(slot)));
}

/* The kernel joins the two mappings. */
static void mapped_chunks(void)
{
    slot *kept = new_slots(40 * MEBIBYTE_SLOTS), *lost = new_slots(40 * MEBIBYTE_SLOTS);
    kept[39 * MEBIBYTE_SLOTS] = KEPT();
    lost[1] = LOST();
    keep(kept);
}

static void own_mapping(void)
{
    size_t count = 4096 * MEBIBYTE_SLOTS;
    slot *slots = mmap(NULL, count * sizeof *slots, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    CHECK(slots != MAP_FAILED);
    slots[count / 2] = KEPT();
    keep(slots);
}

/* The first chunks of a size go to the thread's cache, and later ones to a fast list or a bin. */
static void free_with_dangling_pointers(size_t slot_count)
{
    slot *blocks[10];
    for (int i = 0; i < 10; i++) {
        keep(blocks[i] = new_slots(slot_count));
        blocks[i][slot_count - 2] = LOST();
    }
    for (int i = 0; i < 10; i++)
        free((void *)blocks[i]);
}

static void freed(void)
{
    free_with_dangling_pointers(100);
    free_with_dangling_pointers(13);
}

static void thread_local(void)
{
    static __thread slot variable;
    variable = KEPT();
    CHECK(variable != NULL);
}

static void thread_key(void)
{
    pthread_key_t key;
    CHECK(pthread_key_create(&key, free) == 0);
    slot *slots = new_slots(1);
    slots[0] = KEPT();
    CHECK(pthread_setspecific(key, (void *)slots) == 0);
}

static void opened_library(void)
{
    void *library = dlopen(getenv("HOARDER"), RTLD_NOW);
    CHECK(library != NULL);
    *(slot *)dlsym(library, "hoarder_global") = KEPT();
    *(slot *)dlsym(library, "hoarder_thread_local") = KEPT();
}

static void only_the_driver_has_the_parent(void)
{
    keep(clCreateSubBuffer(LOST(), 0, CL_BUFFER_CREATE_TYPE_REGION,
                           &(cl_buffer_region){0, KEPT_BYTES}, NULL));
}

static void svm(void)
{
    REQUIRE(has_svm());
    keep((char *)clSVMAlloc(context, CL_MEM_READ_WRITE, KEPT_BYTES, 0) + KEPT_BYTES - 1);
    clSVMAlloc(context, CL_MEM_READ_WRITE, LOST_BYTES, 0);
}

static void mappings(void)
{
    cl_mem buffer = clCreateBuffer(context, 0, 4 * KEPT_BYTES, NULL, NULL);
    char *bytes =
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, KEPT_BYTES, 0, 0, 0, 0);
    clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, KEPT_BYTES + 24, LOST_BYTES, 0, 0, 0,
                       0);
    keep(buffer);
    keep(bytes + 8);
}

/* `freed` is last, so that nothing takes its memory again. */
const struct scenario places[] = {
    SCENARIO(global),
    SCENARIO(dropped),
    SCENARIO(heap_chain),
    SCENARIO(inner_pointer),
    SCENARIO(lost_cycle),
    SCENARIO(uninitialized_neighbour),
    SCENARIO(mapped_chunks),
    SCENARIO(own_mapping),
    SCENARIO(thread_local),
    SCENARIO(thread_key),
    SCENARIO(opened_library),
    SCENARIO(only_the_driver_has_the_parent),
    SCENARIO(svm),
    SCENARIO(mappings),
    SCENARIO(freed),
    {0},
};
