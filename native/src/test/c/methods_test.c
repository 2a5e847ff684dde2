#include "methods.h"

#include "check.h"
#include "fake_jvm.h"

static void expect_described(const method *it, const fake_method *as) {
  buffer written = {0};
  method_write(it, &written);
  reader in = {.from = &written};
  expect_method(&in, as);
  CHECK(in.at == written.size);
  buffer_free(&written);
}

TEST(methods_are_described_once_and_live_until_the_last_release) {
  fake_method run = {.name = "run", .length = 9, .line = 40};
  method *first = method_acquire(fake_jvmti, id_of(&run));
  method *second = method_acquire(fake_jvmti, id_of(&run));
  CHECK(first == second && run.times_named == 1);
  method_release(first);
  expect_described(second, &run);
  method_release(second);
}

static void expect_both_versions(jint new_length, jint new_line) {
  fake_method run = {.name = "run", .length = 9, .line = 40};
  method *old = method_acquire(fake_jvmti, id_of(&run));
  run.length = new_length;
  run.line = new_line;
  method *new = method_acquire(fake_jvmti, id_of(&run));
  expect_described(old, &(fake_method){.name = "run", .length = 9, .line = 40});
  method_release(old);
  expect_described(new, &run);
  method_release(new);
}

TEST(methods_that_are_redefined_keep_both_versions) {
  expect_both_versions(12, 40);
  expect_both_versions(9, 41);
}

TEST(methods_may_lack_bytecode_and_lines) {
  fake_method native = {.name = "read"};
  method *it = method_acquire(fake_jvmti, id_of(&native));
  expect_described(it, &native);
  method_release(it);
}

TEST(methods_that_the_jvm_will_not_name_are_refused) {
  CHECK(method_acquire(fake_jvmti, id_of(&(fake_method){.length = 3})) == NULL);
  CHECK(method_acquire(fake_jvmti, NULL) == NULL);
}
