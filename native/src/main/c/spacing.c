#include "spacing.h"

#include "hash.h"

/* Smaller objects are seldom allocated beside the buffer. */
enum { SHORTEST_SPLIT = 8192 };

/* No draw is longer than this many means. */
enum { LONGEST = 40 };

static uint64_t next_random(spacing *it) {
  it->random++;
  return hash_add(hash_add(hash_add(0, it->random), 0), 0);
}

/* Von Neumann's method, which spares us the mathematical library and its versions. */
static uint64_t draw(spacing *it) {
  for (uint64_t whole = 0; whole < LONGEST - 1; whole++) {
    uint64_t first = next_random(it);
    bool odd = true;
    for (uint64_t last = first, next; (next = next_random(it)) < last; last = next) {
      odd = !odd;
    }
    if (odd) {
      return whole * it->mean + ((first >> 32) * it->mean >> 32);
    }
  }
  return (LONGEST - 1) * it->mean;
}

spacing spacing_from(uint64_t allocated, uint64_t mean, uint64_t seed) {
  spacing it = {.mean = mean, .random = hash_add(hash_add(0, seed), 0)};
  it.next = allocated + draw(&it);
  return it;
}

bool spacing_reached(spacing *it, uint64_t allocated) {
  bool reached = allocated > it->next;
  /* A count that was read in the middle of a collection can be too high, and then goes back. */
  if (reached || it->next - allocated > LONGEST * it->mean) {
    it->next = allocated + draw(it);
  }
  return reached;
}

uint64_t spacing_countdown(const spacing *it, uint64_t allocated, int release) {
  uint64_t left = it->next - allocated;
  if (release >= 25 || left < SHORTEST_SPLIT) {
    return left;
  }
  /*
   * If neither the bytes in the buffer nor those beside it make a half, both make no whole. JDK 11
   * does not even catch up on those that it has overlooked.
   */
  return left / (release >= 17 ? 2 : 4);
}
