/*
 * A command's process, made safe from what it inherits. A program that links this also has its environment set for
 * OpenMP and OpenBLAS before they load, which may start it over once, and ends with a message where OpenBLAS would
 * wait for memory for ever.
 */
#ifndef SEEP_CLI_PROCESS_H
#define SEEP_CLI_PROCESS_H

/* Call first. Afterwards descriptors 0 to 2 are open and blocking; one that was closed fails when it is used. */
void process_start(void);

#endif
