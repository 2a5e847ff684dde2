/* A growing array of bytes, with numbers and strings as the profile file has them. */
#ifndef HOTLINE_BUFFER_H
#define HOTLINE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts as {0}. Once memory has run out it is `failed`, and takes nothing more. */
typedef struct {
  uint8_t *bytes;
  size_t size;
  size_t capacity;
  bool failed;
} buffer;

/* Makes room for this many more bytes. */
void buffer_reserve(buffer *to, size_t size);

void buffer_add(buffer *to, const void *bytes, size_t size);

/* Adds seven bits a byte, lowest first. The top bit of a byte says that another follows. */
void buffer_add_number(buffer *to, uint64_t value);

/* Adds the length as a number, and then the bytes. */
void buffer_add_string(buffer *to, const char *string);

/* Gives back the room that was kept for growing. */
void buffer_trim(buffer *it);

void buffer_free(buffer *it);

#endif
