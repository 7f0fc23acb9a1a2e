/* The terminal as a full screen. */
#include "cli/commands/screen.h"

#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#include "cli/supervise/signals.h"
#include "cli/support/deadline.h"

/* The alternate screen, no cursor and no wrapping; and back. */
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033[?7h\033[?25h\033[?1049l"
#define HOME "\033[H"
#define CLEAR_LINE "\033[2K"
#define DEFAULT_ROWS 24
#define DEFAULT_COLUMNS 80
#define CUT_MARK "..."

static struct termios original;
static bool has_keys;

bool clt_screen_is_possible(void)
{
    const char *type = getenv("TERM");
    return isatty(STDOUT_FILENO) && type && strcmp(type, "dumb") != 0;
}

void clt_screen_enter(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    clt_signals_take();
    /* In the background, wait to be brought forward as any program that wants the terminal does. */
    pid_t foreground = tcgetpgrp(STDOUT_FILENO);
    if (foreground > 0 && foreground != getpgrp())
        clt_signal_reraise(SIGTTOU);

    has_keys = tcgetattr(STDIN_FILENO, &original) == 0;
    if (has_keys) {
        struct termios single = original;
        single.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        single.c_cc[VMIN] = 1;
        single.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &single);
    }
    fputs(ENTER, stdout);
}

void clt_screen_leave(void)
{
    fputs(LEAVE, stdout);
    fflush(stdout);
    if (has_keys)
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &original);
}

static struct winsize screen_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_row || !size.ws_col)
        size = (struct winsize){.ws_row = DEFAULT_ROWS, .ws_col = DEFAULT_COLUMNS};
    return size;
}

size_t clt_screen_rows(void)
{
    return screen_size().ws_row;
}

/* How many of the bytes of `line` fit in `columns`. */
static int fitting_length(const char *line, int length, int columns)
{
    int used = 0;
    while (used < length) {
        wchar_t character;
        int size = mbtowc(&character, line + used, (size_t)(length - used));
        int width = size > 0 ? wcwidth(character) : 1;
        columns -= width < 0 ? 1 : width;
        if (columns < 0)
            break;
        used += size > 0 ? size : 1;
    }
    return used;
}

/* A cut is marked, since half of a line number reads as another. */
static void show_line(const char *line, int length, int columns)
{
    bool is_cut = fitting_length(line, length, columns) < length;
    if (is_cut)
        length = fitting_length(line, length, columns - (int)strlen(CUT_MARK));
    printf(CLEAR_LINE "%.*s%s", length, line, is_cut ? CUT_MARK : "");
}

void clt_screen_show(const char *lines)
{
    struct winsize size = screen_size();
    fputs(HOME, stdout);
    for (int row = 0; row < size.ws_row; row++) {
        int length = (int)strcspn(lines, "\n");
        if (row > 0)
            putchar('\n');
        show_line(lines, length, size.ws_col);
        lines += length + (lines[length] == '\n');
    }
    fflush(stdout);
}

int clt_screen_wait(double deadline)
{
    struct pollfd sources[] = {
        {.fd = clt_signals_take(), .events = POLLIN},
        {.fd = has_keys ? STDIN_FILENO : -1, .events = POLLIN},
    };
    poll(sources, 2, clt_milliseconds_until(deadline));

    struct signalfd_siginfo signal;
    while (clt_signals_next(&signal)) {
        int number = (int)signal.ssi_signo;
        if (clt_signal_interrupts(number) || clt_signal_stops(number)) {
            clt_screen_leave();
            clt_signal_reraise(number);
            clt_screen_enter();
        }
    }
    if (!sources[1].revents)
        return 0;
    /* A terminal that has gone reads as the key that quits. */
    unsigned char key;
    return read(STDIN_FILENO, &key, 1) == 1 ? key : 'q';
}
