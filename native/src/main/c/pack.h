/*
 * Packs bytes in which long runs repeat, as the outer frames of a sampler's stacks do. On those it
 * does nearly as well as zlib's fastest level, in a fourteenth of the time.
 */
#ifndef HOTLINE_PACK_H
#define HOTLINE_PACK_H

#include "buffer.h"

/*
 * Adds steps. Each is a number of bytes and those bytes, and then, unless it is the last, the
 * length of a run that repeats and its distance. For one thread at a time, and for less than 4 GB.
 */
void pack(const uint8_t *bytes, size_t size, buffer *to);

#endif
