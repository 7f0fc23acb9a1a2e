/* Hops through signal handlers, fibers, other libraries and hand-written code. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "core/atomic.h"
#include "path.h"

#define STACK_SIZE (512 << 10)

static __thread struct path *handed_over;

static void go_on(void *data)
{
    struct path *path = data;
    NEXT_HOP(path);
    STAY(path);
}

static char *map_memory(size_t size, int protection)
{
    void *memory = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        abort();
    return memory;
}

static void handle(int number)
{
    (void)number;
    go_on(handed_over);
}

void hop_signal(struct path *path)
{
    if (path->is_in_handler) {
        go_on(path);
        return;
    }
    bool on_alternate = HOP_SIZE(path) % 2;
    int number = on_alternate ? SIGUSR1 : SIGUSR2;
    struct sigaction action = {.sa_handler = handle, .sa_flags = on_alternate ? SA_ONSTACK : 0};
    stack_t alternate = {map_memory(STACK_SIZE, PROT_READ | PROT_WRITE), .ss_size = STACK_SIZE};
    stack_t former;
    sigaltstack(&alternate, &former);
    sigaction(number, &action, NULL);

    handed_over = path;
    path->is_in_handler = true;
    raise(number);
    path->is_in_handler = false;

    sigaltstack(&former, NULL);
    munmap(alternate.ss_sp, STACK_SIZE);
}

static void start_fiber(void)
{
    go_on(handed_over);
}

void path_continue_on(struct path *path, char *stack, size_t size)
{
    ucontext_t fiber;
    ucontext_t back = {0};
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){stack, .ss_size = size};
    fiber.uc_link = &back;
    makecontext(&fiber, start_fiber, 0);
    handed_over = path;
    swapcontext(&back, &fiber);
}

void hop_fiber(struct path *path)
{
    char *stack = map_memory(STACK_SIZE, PROT_READ | PROT_WRITE);
    path_continue_on(path, stack, STACK_SIZE - 16 * HOP_SIZE(path));
    munmap(stack, STACK_SIZE);
}

static int compare(const void *left, const void *right, void *data)
{
    (void)left;
    (void)right;
    struct path **pending = data;
    if (*pending)
        go_on(*pending);
    *pending = NULL;
    return 0;
}

void hop_libc(struct path *path)
{
    int pair[2] = {0, 0};
    qsort_r(pair, 2, sizeof *pair, compare, &path);
}

void hop_probe(struct path *path)
{
    probe_call_back(go_on, path);
}

#if CLT_CAN_WALK

/* Each calls its second argument with its first. */
typedef void relay(void *data, void (*callback)(void *));
CLT_HIDDEN relay relay_odd_rule;
CLT_HIDDEN relay relay_unlisted;
extern CLT_HIDDEN const char relay_unlisted_end[];

#ifdef __x86_64__
__asm__(".pushsection .text\n"
        "relay_odd_rule:\n"
        "    .cfi_startproc\n"
        "    push %rbx\n"
        "    .cfi_def_cfa_offset 16\n"
        "    .cfi_offset %rbx, -16\n"
        "    mov %rsp, %rbx\n"
        "    .cfi_def_cfa_register %rbx\n"
        "    and $-64, %rsp\n"
        "    call *%rsi\n"
        "    mov %rbx, %rsp\n"
        "    pop %rbx\n"
        "    .cfi_def_cfa %rsp, 8\n"
        "    ret\n"
        "    .cfi_endproc\n"
        "relay_unlisted:\n"
        "    push %rax\n"
        "    call *%rsi\n"
        "    pop %rax\n"
        "    ret\n"
        "relay_unlisted_end:\n"
        ".popsection\n");
#else
__asm__(".pushsection .text\n"
        ".p2align 2\n"
        "relay_odd_rule:\n"
        "    .cfi_startproc\n"
        "    stp x19, x30, [sp, -16]!\n"
        "    .cfi_def_cfa_offset 16\n"
        "    .cfi_offset x19, -16\n"
        "    .cfi_offset x30, -8\n"
        "    mov x19, sp\n"
        "    .cfi_def_cfa_register x19\n"
        "    and sp, x19, -64\n"
        "    blr x1\n"
        "    mov sp, x19\n"
        "    ldp x19, x30, [sp], 16\n"
        "    .cfi_def_cfa sp, 0\n"
        "    ret\n"
        "    .cfi_endproc\n"
        "relay_unlisted:\n"
        "    str x30, [sp, -16]!\n"
        "    blr x1\n"
        "    ldr x30, [sp], 16\n"
        "    ret\n"
        "relay_unlisted_end:\n"
        ".popsection\n");
#endif

static relay *generated_relay;

static void generate_relay(void)
{
    size_t size = (uintptr_t)relay_unlisted_end - (uintptr_t)relay_unlisted;
    char *page = map_memory(size, PROT_READ | PROT_WRITE);
    memcpy(page, (const void *)relay_unlisted, size);
    mprotect(page, size, PROT_READ | PROT_EXEC);
    __builtin___clear_cache(page, page + size);
    generated_relay = (relay *)page;
}

void hop_odd_rule(struct path *path)
{
    relay_odd_rule(path, go_on);
}

void hop_unlisted(struct path *path)
{
    relay_unlisted(path, go_on);
}

__attribute__((no_sanitize("undefined"))) void hop_generated(struct path *path)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, generate_relay);
    generated_relay(path, go_on);
}

#else

void hop_odd_rule(struct path *path) __attribute__((alias("hop_probe")));
void hop_unlisted(struct path *path) __attribute__((alias("hop_probe")));
void hop_generated(struct path *path) __attribute__((alias("hop_probe")));

#endif
