/* The `main` of the programs that are only a table of scenarios. */
#include "tests/programs/fixture.h"

int main(int argc, char **argv)
{
    (void)argc;
    return fixture_main(program_scenarios, argv);
}
