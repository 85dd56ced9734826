/* Pictures or documents sorted into a folder for each class, by symbolic links. */
#ifndef SEEP_ROWS_CLASS_FOLDERS_H
#define SEEP_ROWS_CLASS_FOLDERS_H

#include "export/export.h"
#include "rows/rows.h"

/* Fails unless the folder is empty or can be made, since links of an earlier run would pass for this one's. */
bool class_folders_check_target(const char *folder, struct error *error);

/* Fails if a row's file is gone or has changed. */
bool class_folders_check_rows(const struct row_records *records, struct error *error);

/* After both checks. f has one trial, and y may be NULL. Nothing is replaced, moved or followed. */
bool class_folders_make(const char *folder, const struct row_records *records, const struct scores *f,
                        const struct labels *y, double min_confidence, struct error *error);

#endif
