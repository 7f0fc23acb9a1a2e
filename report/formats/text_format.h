/* The small pieces of text that every output for a person is made of. */
#ifndef CLT_REPORT_FORMATS_TEXT_FORMAT_H
#define CLT_REPORT_FORMATS_TEXT_FORMAT_H

#include <stdint.h>
#include <stdio.h>

/* The length of the valid UTF-8 character that `text` starts with, or 0. */
size_t clt_utf8_length(const char *text);

/* The same, but also 0 for a control character, a change of direction, or the start of "##[". */
size_t clt_printable_length(const char *text);

/* Prints untrusted text, with control characters and invalid UTF-8 as \xNN. */
void clt_print_text(FILE *out, const char *text);

/* "128 B", "1.5 KiB", "64 MiB". Use it as printf("%s", clt_size_words(bytes).text). */
struct clt_short_text {
    char text[64];
};
struct clt_short_text clt_size_words(uint64_t bytes);

/* "1 buffer", "2 buffers", "3 misuses". */
struct clt_short_text clt_count_words(uint64_t count, const char *noun);

/* "SIGSEGV", "signal 40". */
struct clt_short_text clt_signal_words(int signal);

/* Prints "cltrack: MESSAGE\n" on standard error, escaped as by clt_print_text. */
void clt_print_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
