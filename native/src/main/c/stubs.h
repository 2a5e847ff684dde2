/* The names of the JVM's stubs, kept until they are collected. Any thread may call these. */
#ifndef HOTLINE_STUBS_H
#define HOTLINE_STUBS_H

#include "buffer.h"

void stubs_add(const char *name, uintptr_t start);

/* Hands over the stubs since the last call: for each, its address and its name. */
buffer stubs_take(void);

#endif
