#include "calls.h"

#include <stdarg.h>
#include <string.h>

jobject construct(JNIEnv *jni, jclass type, const char *descriptor, ...) {
  jmethodID id =
      (*jni)->ExceptionCheck(jni) ? NULL : (*jni)->GetMethodID(jni, type, "<init>", descriptor);
  va_list arguments;
  va_start(arguments, descriptor);
  jobject result = id == NULL ? NULL : (*jni)->NewObjectV(jni, type, id, arguments);
  va_end(arguments);
  return result;
}

jobject call(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...) {
  if ((*jni)->ExceptionCheck(jni) || object == NULL) {
    return NULL;
  }
  jmethodID id = (*jni)->GetMethodID(jni, (*jni)->GetObjectClass(jni, object), name, descriptor);
  va_list arguments;
  va_start(arguments, descriptor);
  jobject result = NULL;
  if (id != NULL && descriptor[strlen(descriptor) - 1] == 'V') {
    (*jni)->CallVoidMethodV(jni, object, id, arguments);
  } else if (id != NULL) {
    result = (*jni)->CallObjectMethodV(jni, object, id, arguments);
  }
  va_end(arguments);
  return (*jni)->ExceptionCheck(jni) ? NULL : result;
}

jstring text(JNIEnv *jni, const char *utf) {
  return (*jni)->ExceptionCheck(jni) ? NULL : (*jni)->NewStringUTF(jni, utf);
}

jclass jdk_class(JNIEnv *jni, const char *name) {
  return (*jni)->ExceptionCheck(jni) ? NULL : (*jni)->FindClass(jni, name);
}
