#include "pack.h"

#include <string.h>

#include "hash.h"

enum { TABLE_BITS = 14, WORD = sizeof(uint64_t) };

/* Where a word with each hash was last seen. */
static uint32_t table[1 << TABLE_BITS];

static uint64_t word_at(const uint8_t *bytes) {
  uint64_t word;
  memcpy(&word, bytes, WORD);
  return word;
}

static void add_plain(const uint8_t *bytes, size_t size, buffer *to) {
  buffer_add_number(to, size);
  buffer_add(to, bytes, size);
}

void pack(const uint8_t *bytes, size_t size, buffer *to) {
  memset(table, 0, sizeof table);
  size_t done = 0;
  for (size_t at = 1; at + WORD <= size;) {
    uint64_t word = word_at(bytes + at);
    uint32_t *slot = &table[hash_add(0, word) >> (64 - TABLE_BITS)];
    size_t distance = at - *slot;
    *slot = (uint32_t)at;
    if (word_at(bytes + at - distance) != word) {
      at++;
      continue;
    }
    size_t end = at + WORD;
    while (end + WORD <= size && word_at(bytes + end) == word_at(bytes + end - distance)) {
      end += WORD;
    }
    while (end < size && bytes[end] == bytes[end - distance]) {
      end++;
    }
    while (at > done && at > distance && bytes[at - 1] == bytes[at - 1 - distance]) {
      at--;
    }
    add_plain(bytes + done, at - done, to);
    buffer_add_number(to, end - at);
    buffer_add_number(to, distance);
    at = done = end;
  }
  add_plain(bytes + done, size - done, to);
}
