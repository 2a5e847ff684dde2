/* Those native methods of the agent that drive async-profiler and the ticker. */
#ifndef HOTLINE_SAMPLING_H
#define HOTLINE_SAMPLING_H

#include <jni.h>

void sampling_bind(JNIEnv *jni, jclass type);

#endif
