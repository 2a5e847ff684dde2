/* The JVM's generated code. A signal handler may call all but the first. */
#ifndef HOTLINE_BLOBS_H
#define HOTLINE_BLOBS_H

#include <jni.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char *name; /* Empty if there is no such code */
  uintptr_t frame_bytes;
} blob;

void blobs_prepare(JavaVM *vm);

/* The address has to be in code that is running, which the JVM will not free. */
blob blob_at(uintptr_t address);

bool is_in_interpreter(uintptr_t address);

/* Whether generated code has a call that returns there. Any value may be asked about. */
bool is_return_address(uintptr_t value);

#endif
