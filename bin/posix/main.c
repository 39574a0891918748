#include "bin/command.h"

int main(int argc, char **argv)
{
    return ts_command_run(argc, argv);
}
