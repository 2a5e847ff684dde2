#include "bridge.h"

jbyteArray to_java(JNIEnv *jni, buffer *from) {
  jbyteArray array = from->failed ? NULL : (*jni)->NewByteArray(jni, (jsize)from->size);
  if (array != NULL && from->size > 0) {
    (*jni)->SetByteArrayRegion(jni, array, 0, (jsize)from->size, (const jbyte *)from->bytes);
  }
  buffer_free(from);
  return array;
}

void throw_new(JNIEnv *jni, const char *name, const char *message) {
  jclass type = message == NULL ? NULL : (*jni)->FindClass(jni, name);
  if (type != NULL) {
    (*jni)->ThrowNew(jni, type, message);
  }
}
