#include "system.h"

#include <mach-o/dyld.h>
#include <string.h>
#include <time.h>

#include "bridge.h"

/* CLOCK_MONOTONIC runs on while the machine sleeps, and the JVM's clock does not. */
int64_t nano_time(void) { return (int64_t)clock_gettime_nsec_np(CLOCK_UPTIME_RAW); }

static jbyteArray libraryPaths(STATIC) {
  buffer lines = {0};
  for (uint32_t i = 0; i < _dyld_image_count(); i++) {
    const char *path = _dyld_get_image_name(i);
    if (path != NULL) {
      buffer_add(&lines, path, strlen(path));
      buffer_add(&lines, "\n", 1);
    }
  }
  return to_java(jni, &lines);
}

static const JNINativeMethod METHODS[] = {METHOD(libraryPaths, "()[B")};

void system_bind(JNIEnv *jni, jclass type) {
  (*jni)->RegisterNatives(jni, type, METHODS, sizeof METHODS / sizeof *METHODS);
}

/* Here async-profiler's own thread sends the signals. */
void system_leave(void) {}

/* Only the ticker and its spare copy of async-profiler hook the JVM's calls. */
void **import_find(UNUSED JavaVM *vm, UNUSED const char *name) { return NULL; }
