/*
 * Starts the user's command for dev.hotline.cli.system.ExactCommand. Java's own way closes
 * the descriptors that the command should inherit, and passes only what the locale can spell.
 */
#include <errno.h>
#include <jni.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "unused.h"

#define NATIVE(name) JNIEXPORT jint JNICALL Java_dev_hotline_cli_system_ExactCommand_##name

/* Splits words that each end in a zero byte. One call of free takes the list with its words. */
static char **words_of(JNIEnv *jni, jbyteArray array) {
  size_t size = (size_t)(*jni)->GetArrayLength(jni, array);
  char **words = malloc((size + 1) * sizeof *words + size);
  if (words != NULL) {
    char *bytes = (char *)(words + size + 1);
    (*jni)->GetByteArrayRegion(jni, array, 0, (jsize)size, (jbyte *)bytes);
    char **next = words;
    for (size_t at = 0; at < size; at += strlen(bytes + at) + 1) {
      *next++ = bytes + at;
    }
    *next = NULL;
  }
  return words;
}

NATIVE(spawn)
(JNIEnv *jni, UNUSED jclass type, jbyteArray command, jbyteArray variables, jintArray closed) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (jsize i = 0; i < (*jni)->GetArrayLength(jni, closed); i++) {
    jint descriptor;
    (*jni)->GetIntArrayRegion(jni, closed, i, 1, &descriptor);
    posix_spawn_file_actions_addclose(&actions, descriptor);
  }
  /* A Java thread blocks SIGQUIT. */
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  char **words = words_of(jni, command);
  char **environment = words_of(jni, variables);
  pid_t pid = 0;
  int error = words == NULL || environment == NULL
                  ? ENOMEM
                  : posix_spawn(&pid, words[0], &actions, &attributes, words + 1, environment);
  if (error == ENOEXEC) {
    /* As a shell does with a script that names no interpreter. */
    words[1] = words[0];
    words[0] = "/bin/sh";
    error = posix_spawn(&pid, words[0], &actions, &attributes, words, environment);
  }
  free(words);
  free(environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  jclass failure = error == 0 ? NULL : (*jni)->FindClass(jni, "java/io/IOException");
  if (failure != NULL) {
    (*jni)->ThrowNew(jni, failure, strerror(error));
  }
  return pid;
}

NATIVE(await)(UNUSED JNIEnv *jni, UNUSED jclass type, jint pid) {
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
