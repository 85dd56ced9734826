/* Formats that people may well try and that seep does not read. */
#ifndef SEEP_IMPORT_FOREIGN_H
#define SEEP_IMPORT_FOREIGN_H

#include "text/input.h"

/* Fails on one of them, with a command that converts it. */
bool foreign_refuse(const struct input *in, struct error *error);

#endif
