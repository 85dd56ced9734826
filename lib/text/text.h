/* From a file's bytes to UTF-8 text. */
#ifndef SEEP_TEXT_TEXT_H
#define SEEP_TEXT_TEXT_H

#include "text/input.h"

/*
 * Convert the input from encoding, which is iconv's name for it or NULL for UTF-8, and drop a byte-order mark.
 * Fails, naming the line, on bytes that are not of that encoding and on a NUL.
 */
bool text_decode(struct input *in, const char *encoding, struct error *error);

/* The reverse, without the mark. Fails on a character that the encoding lacks. */
bool text_encode(struct input *in, const char *encoding, struct error *error);

bool text_is_utf8(const char *text);

/* Where the line that holds p ends, and where the next begins. A line ends in LF, CRLF or CR. */
const char *text_line_end(const char *p);
const char *text_next_line(const char *line_end);

/* The lines from p to the end of the text, counting an unfinished last one. */
int64_t text_count_lines(const char *p);

#endif
