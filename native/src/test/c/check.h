/* A test program lists its tests when it has no argument, and otherwise runs the one named. */
#ifndef HOTLINE_CHECK_H
#define HOTLINE_CHECK_H

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                        \
  do {                                                                          \
    if (!(condition)) {                                                         \
      fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition); \
      abort();                                                                  \
    }                                                                           \
  } while (0)

#define TEST(name)                                                                     \
  static void name(void);                                                              \
  __attribute__((constructor)) static void add_##name(void) { add_test(#name, name); } \
  static void name(void)

void add_test(const char *name, void (*run)(void));

/* The bytes that are allocated now. */
size_t heap_in_use(void);

/* Lets this many allocations succeed, and fails those that follow. Below zero, none fails. */
void fail_allocations_after(int count);

#endif
