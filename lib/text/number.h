/* Decimal numbers in text, read and written without loss. */
#ifndef SEEP_TEXT_NUMBER_H
#define SEEP_TEXT_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

#define NUMBER_SIZE 32 /* room for any number that is spelled here, and its NUL */

/*
 * Read the decimal number at text to the nearest double, as strtod does but several times as
 * quickly. Leading blanks, hexadecimal, "inf" and "nan" are not numbers; one that is too large
 * gives infinity. Returns where the number ends, or NULL if there is none.
 */
const char *number_scan(const char *text, double *value);

/* Are these length bytes one number, whose decimal mark is point? */
bool number_parse(const char *text, int64_t length, char point, double *value);

/* Spell value in few digits that read back as the same double, or float. Returns the length. */
int number_spell(double value, char text[NUMBER_SIZE]);
int number_spell_float(float value, char text[NUMBER_SIZE]);

#endif
