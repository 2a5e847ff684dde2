/*
 * Postpones the retransformations that one thread asks for, on behalf of whichever agent. The
 * Flight Recorder makes some as it starts, and before JDK 23 the first discards all compiled code.
 */
#ifndef HOTLINE_POSTPONE_H
#define HOTLINE_POSTPONE_H

#include <jvmti.h>

/* For the calling thread, until postpone_end. */
void postpone_begin(jvmtiEnv *jvmti, JNIEnv *jni);

void postpone_end(jvmtiEnv *jvmti);

/* Makes the retransformations after all. */
void postpone_catch_up(JNIEnv *jni);

#endif
