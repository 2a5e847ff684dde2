#include "buffer.h"

#include <stdlib.h>
#include <string.h>

void buffer_reserve(buffer *to, size_t size) {
  if (!to->failed && to->capacity - to->size < size) {
    size_t capacity = 2 * to->capacity + size + 64;
    uint8_t *grown = realloc(to->bytes, capacity);
    if (grown == NULL) {
      to->failed = true;
      return;
    }
    to->bytes = grown;
    to->capacity = capacity;
  }
}

void buffer_add(buffer *to, const void *bytes, size_t size) {
  buffer_reserve(to, size);
  if (!to->failed && size > 0) {
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
  }
}

void buffer_add_number(buffer *to, uint64_t value) {
  buffer_reserve(to, 10);
  if (!to->failed) {
    for (; value > 0x7F; value >>= 7) {
      to->bytes[to->size++] = (uint8_t)(value | 0x80);
    }
    to->bytes[to->size++] = (uint8_t)value;
  }
}

void buffer_add_string(buffer *to, const char *string) {
  size_t length = strlen(string);
  buffer_add_number(to, length);
  buffer_add(to, string, length);
}

void buffer_trim(buffer *it) {
  uint8_t *trimmed = it->size == 0 ? NULL : realloc(it->bytes, it->size);
  if (trimmed != NULL) {
    it->bytes = trimmed;
    it->capacity = it->size;
  }
}

void buffer_free(buffer *it) {
  free(it->bytes);
  *it = (buffer){0};
}
