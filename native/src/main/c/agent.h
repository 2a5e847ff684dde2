/* Loads the agent from the jar beside this library, with no help from java.instrument. */
#ifndef HOTLINE_AGENT_H
#define HOTLINE_AGENT_H

#include <jni.h>
#include <stdbool.h>

/* Where this library was loaded from. */
const char *agent_directory(void);

/* Calls the method start of a new object of a class. Returns whether it returned. */
bool agent_start(JNIEnv *jni, const char *entry, const char *argument);

#endif
