/*
 * Feeds the store with the JVM's compiled code. HotSpot delivers loads on its service thread, so no
 * compiler thread waits for a copy.
 */
#ifndef HOTLINE_EVENTS_H
#define HOTLINE_EVENTS_H

#include <jvmti.h>
#include <stdbool.h>
#include <stddef.h>

/* Returns false if this JVM does not report its code. */
bool events_start(jvmtiEnv *jvmti, size_t cap);

/* Stops copying, and frees every copy. */
void events_stop(jvmtiEnv *jvmti);

#endif
