/*
 * Descriptions of Java methods, shared by the copies that name them. A method is described while
 * its compiled code keeps it alive, since using a jmethodID after its class is gone can crash.
 */
#ifndef HOTLINE_METHODS_H
#define HOTLINE_METHODS_H

#include <jvmti.h>

#include "buffer.h"

typedef struct method method;

/* Returns NULL if the JVM does not answer or memory has run out. */
method *method_acquire(jvmtiEnv *jvmti, jmethodID id);

void method_release(method *it);

/*
 * Adds the class signature, name and descriptor as strings, the length of the bytecode, the number
 * of lines, and a bytecode index and a line for each.
 */
void method_write(const method *it, buffer *to);

#endif
