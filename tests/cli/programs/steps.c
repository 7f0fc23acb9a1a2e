/* Carries out its arguments one after another: the things that a process can do to its command. */
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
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
    signal(SIGTRAP, count_signal);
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

static void leave_network(void)
{
    CHECK(unshare(CLONE_NEWNET) == 0);
}

static void filter_next_call(unsigned action)
{
    static const struct {
        const char *name;
        unsigned number;
    } calls[] = {
        {"membarrier", SYS_membarrier}, {"memfd_create", SYS_memfd_create},
        {"socket", SYS_socket},         {"socketpair", SYS_socketpair},
        {"mremap", SYS_mremap},
    };
    size_t index = 0;
    while (strcmp(calls[index].name, *rest) != 0)
        CHECK(++index < sizeof calls / sizeof *calls);
    rest++;
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, calls[index].number, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, action),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    CHECK(setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0);
    CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    CHECK(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

/* For these two, the next step is the name of a system call. */
static void kill_on_call(void)
{
    filter_next_call(SECCOMP_RET_KILL_PROCESS);
}

static void deny_call(void)
{
    filter_next_call(SECCOMP_RET_ERRNO | EPERM);
}

static void *hold_many(void *unused)
{
    static cl_mem buffers[30000];
    for (size_t index = 0; index < sizeof buffers / sizeof *buffers; index++)
        buffers[index] = new_buffer();
    for (size_t index = 0; index < sizeof buffers / sizeof *buffers; index++)
        clReleaseMemObject(buffers[index]);
    return unused;
}

/* The ledger must grow, and the context's last release must meet the other thread's counts. */
static void work_on_thread(void)
{
    clean();
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, hold_many, NULL) == 0);
    pthread_join(thread, NULL);
}

static void use_up_descriptors(void)
{
    CHECK(setrlimit(RLIMIT_NOFILE, &(struct rlimit){256, 256}) == 0);
    while (dup(STDIN_FILENO) >= 0)
        continue;
}

static void open_data_as_stderr(void)
{
    close(STDERR_FILENO);
    CHECK(open("data", O_WRONLY | O_CREAT | O_TRUNC, 0600) == STDERR_FILENO);
    CHECK(write(STDERR_FILENO, "data\n", strlen("data\n")) > 0);
}

static void redirect_stderr(void)
{
    CHECK(dup2(STDOUT_FILENO, STDERR_FILENO) == STDERR_FILENO);
}

static void print_pid(void)
{
    printf("%d\n", getpid());
}

/* As sd_notify does, with a descriptor to store. */
static void notify_manager(void)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", getenv("NOTIFY_SOCKET"));
    char text[64];
    int length = snprintf(text, sizeof text, "READY=1\nMAINPID=%d\nFDSTORE=1", getpid());
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(int))];
    } control = {.bytes = {0}}; /* descriptor 0 */
    control.header.cmsg_len = CMSG_LEN(sizeof(int));
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    struct msghdr message = {.msg_name = &address,
                             .msg_namelen = sizeof address,
                             .msg_iov = &(struct iovec){text, (size_t)length},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    CHECK(sendmsg(socket(AF_UNIX, SOCK_DGRAM, 0), &message, 0) == length);
}

static void *spin(void *unused)
{
    for (;;) {
        if (access("poison", F_OK) == 0)
            abort();
    }
    return unused;
}

/* A thread that is still busy when the process exits, and crashes once a certain file exists. */
static void start_spinning(void)
{
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, spin, NULL) == 0);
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

/* As Go does. */
static void panic(void)
{
    syscall(SYS_exit_group, 2);
}

static void become_true(void)
{
    execlp("true", "true", NULL);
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
    {"unshare", leave_network},
    {"kill-on", kill_on_call},
    {"deny", deny_call},
    {"thread", work_on_thread},
    {"no-descriptors", use_up_descriptors},
    {"data-as-stderr", open_data_as_stderr},
    {"redirect-stderr", redirect_stderr},
    {"notify", notify_manager},
    {"pid", print_pid},
    {"spin", start_spinning},
    {"fail", fail},
    {"vanish", vanish},
    {"panic", panic},
    {"become-true", become_true},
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
