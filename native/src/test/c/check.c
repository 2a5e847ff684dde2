#include "check.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_TESTS = 128 };

static struct {
  const char *name;
  void (*run)(void);
} tests[MAX_TESTS];
static size_t test_count;
static int allocations_left = -1;

void add_test(const char *name, void (*run)(void)) {
  CHECK(test_count < MAX_TESTS);
  tests[test_count].name = name;
  tests[test_count++].run = run;
}

size_t __sanitizer_get_current_allocated_bytes(void);

size_t heap_in_use(void) { return __sanitizer_get_current_allocated_bytes(); }

void fail_allocations_after(int count) { allocations_left = count; }

static bool may_allocate(void) {
  return allocations_left < 0 || (allocations_left > 0 && allocations_left-- > 0);
}

/* The linker's --wrap sends the library's calls here. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size) { return may_allocate() ? __real_malloc(size) : NULL; }

void *__wrap_calloc(size_t count, size_t size) {
  return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *old, size_t size) {
  return may_allocate() ? __real_realloc(old, size) : NULL;
}

int main(int argc, char **argv) {
  for (size_t i = 0; i < test_count; i++) {
    if (argc == 1) {
      puts(tests[i].name);
    } else if (strcmp(argv[1], tests[i].name) == 0) {
      size_t before = heap_in_use();
      tests[i].run();
      /* What the library leaks stays reachable from its tables. A thread keeps a little itself. */
      CHECK(heap_in_use() <= before + (strstr(argv[1], "threads") == NULL ? 0 : 4096));
      return EXIT_SUCCESS;
    }
  }
  return argc == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
