/* A hash of a sequence of numbers, which begins at 0. */
#ifndef HOTLINE_HASH_H
#define HOTLINE_HASH_H

#include <stdint.h>

static inline uint64_t hash_add(uint64_t hash, uint64_t number) {
  return (hash ^ (hash >> 29) ^ number) * UINT64_C(0x9E3779B97F4A7C15);
}

#endif
