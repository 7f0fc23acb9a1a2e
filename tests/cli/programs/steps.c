/* Carries out its arguments one after another: the things that a process can do to its command. */
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/cli/programs/common.h"

#define NOBODY 65534
#define SMALL_STACK ((size_t)32 * 1024)

static cl_context context;
static char **rest; /* the steps after the current one */
static volatile sig_atomic_t signals_seen;
static int forks_seen;

static cl_mem new_buffer(void)
{
    if (!context)
        context = open_context();
    return clCreateBuffer(context, 0, 64, NULL, NULL);
}

static void clean(void)
{
    clReleaseMemObject(new_buffer());
}

static void leak(void)
{
    new_buffer();
}

static void misuse(void)
{
    cl_mem buffer = new_buffer();
    clReleaseMemObject(buffer);
    clReleaseMemObject(buffer);
    fputs("after the misuse\n", stderr);
}

static void *misuse_on_thread(void *unused)
{
    misuse();
    return unused;
}

static void misuse_on_small_stack(void)
{
    clean();
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, SMALL_STACK);
    pthread_t thread;
    if (pthread_create(&thread, &small, misuse_on_thread, NULL) != 0)
        exit(EXIT_FAILURE);
    pthread_join(thread, NULL);
}

/* In short spells, since ThreadSanitizer runs a signal's handler only when a call returns. */
static int next_byte(void)
{
    while (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 20) <= 0)
        continue;
    char byte;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : '\n';
}

static void wait_for_line(void)
{
    printf("pid %d is waiting\n", getpid());
    while (next_byte() != '\n')
        continue;
}

static void count_signal(int number)
{
    (void)number;
    signals_seen++;
    if (write(STDOUT_FILENO, "caught\n", strlen("caught\n")) < 0)
        _exit(EXIT_FAILURE);
}

static void count_fork(void)
{
    forks_seen++;
}

static void spy(void)
{
    /* ThreadSanitizer loses a signal that comes during a thread's first blocking call. */
    poll(NULL, 0, 0);
    signal(SIGCHLD, count_signal);
    signal(SIGINT, count_signal);
    signal(SIGUSR1, count_signal);
    pthread_atfork(count_fork, NULL, NULL);
}

static void tell(void)
{
    printf("%d signals, %d forks, %s\n", signals_seen, forks_seen,
           waitpid(-1, NULL, WNOHANG | __WALL) < 0 && errno == ECHILD ? "no child" : "a child");
}

static void ignore_children(void)
{
    signal(SIGCHLD, SIG_IGN);
}

static void close_others(void)
{
    for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; descriptor++)
        close(descriptor);
}

static void close_standard(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        close(descriptor);
}

static void leave_folder(void)
{
    if (chdir("/") != 0)
        exit(EXIT_FAILURE);
}

static void forbid_inspection(void)
{
    prctl(PR_SET_DUMPABLE, 0);
}

static void forbid_files(void)
{
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}) == 0);
}

static void exec_rest(void)
{
    execv("/proc/self/exe", rest - 1);
}

/* The child does the remaining steps. The parent ends as soon as the child has used OpenCL. */
static void daemonize(void)
{
    int ready[2];
    char byte;
    if (pipe(ready) != 0)
        exit(EXIT_FAILURE);
    if (fork() > 0) {
        close(ready[1]);
        _exit(read(ready[0], &byte, 1) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    clean();
    close(ready[1]);
}

/* The next step is how many children do the steps after it, one after another. */
static void fork_children(void)
{
    for (long left = strtol(*rest++, NULL, 10); left > 0; left--) {
        if (fork() == 0)
            return;
        wait(NULL);
    }
    exit(EXIT_SUCCESS);
}

/* Root's files stay in reach, so that the test can run from any folder. */
static void become_nobody(void)
{
    CHECK(seteuid(NOBODY) == 0);
    setfsuid(0);
}

static void fail(void)
{
    exit(7);
}

/* A system call, since a sanitizer's _exit does more. */
static void vanish(void)
{
    syscall(SYS_exit_group, 0);
}

static const struct {
    const char *name;
    void (*run)(void);
} steps[] = {
    {"clean", clean},
    {"leak", leak},
    {"misuse", misuse},
    {"small-stack", misuse_on_small_stack},
    {"wait", wait_for_line},
    {"spy", spy},
    {"tell", tell},
    {"ignore-children", ignore_children},
    {"close-others", close_others},
    {"close-standard", close_standard},
    {"chdir", leave_folder},
    {"private", forbid_inspection},
    {"no-files", forbid_files},
    {"exec", exec_rest},
    {"daemon", daemonize},
    {"children", fork_children},
    {"nobody", become_nobody},
    {"fail", fail},
    {"vanish", vanish},
};

int main(int argc, char **argv)
{
    (void)argc;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (rest = argv + 1; *rest;) {
        const char *name = *rest++;
        size_t index = 0;
        while (strcmp(steps[index].name, name) != 0) {
            if (++index == sizeof steps / sizeof *steps)
                return EXIT_FAILURE;
        }
        steps[index].run();
    }
    if (context)
        clReleaseContext(context);
    return EXIT_SUCCESS;
}
