/* The flags of `cltrack replay`, for the command and for the program behind it. */
#ifndef CLT_CLI_COMMANDS_REPLAY_H
#define CLT_CLI_COMMANDS_REPLAY_H

#include "cli/commands/commands.h"

#define FLAGS(FLAG)                                                                                \
    FLAG(char *, object, NULL, "object", CLT_VALUE_TEXT, "=HANDLE|NAME",                           \
         "print the history of this object",                                                       \
         .details = "That is its lifetime, the calls that name it, and its findings.")             \
    FLAG(bool, calls, false, "calls", CLT_VALUE_SWITCH, "",                                        \
         "print a table of calls and their times")
CLT_DEFINE_FLAGS(FLAGS);

#endif
