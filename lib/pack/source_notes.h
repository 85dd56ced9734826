/* What pack keeps so that a row can be shown later as the user saw it. */
#ifndef SEEP_PACK_SOURCE_NOTES_H
#define SEEP_PACK_SOURCE_NOTES_H

#include "frame/frame.h"
#include "pack/dataset.h"

/* Fill data->source from the tables that the frame has read, one for each source. */
bool note_tables(struct dataset *data, const struct source *sources, const struct table *tables, int64_t count,
                 const struct frame *f, const struct pack_options *how, struct error *error);

#endif
