/*
 * Chooses which of a thread's objects are samples, so that each byte has the same chance.
 *
 * HotSpot's own choice is biased. Before JDK 25 it counts the unused rest of a buffer as allocated
 * when a collection takes that away, and overlooks the bytes in the buffer when it allocates beside
 * it. JDK 11 shortens the distance after a large object. All seed a new thread by its address, so
 * brief threads that reuse one are sampled alike. We therefore draw the distances on the thread's
 * true count of bytes, and use the JVM's countdown only to be called in time.
 */
#ifndef HOTLINE_SPACING_H
#define HOTLINE_SPACING_H

#include <stdbool.h>
#include <stdint.h>

/* One thread's. */
typedef struct {
  uint64_t mean;
  uint64_t random;
  uint64_t next; /* the byte that makes its object a sample */
} spacing;

/* Begins at this count of the thread's bytes. */
spacing spacing_from(uint64_t allocated, uint64_t mean, uint64_t seed);

/* Whether the object that has brought the count to this is a sample. */
bool spacing_reached(spacing *it, uint64_t allocated);

/* The bytes after which to be called again, by this release of the JDK. */
uint64_t spacing_countdown(const spacing *it, uint64_t allocated, int release);

#endif
