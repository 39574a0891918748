/* The tessera command. It checks all that it can by itself, then starts GIMP. */
#pragma once

/* Returns the exit status. */
int ts_command_run(int argc, char **argv);
