#include <jvmti.h>
#include <jvmticmlr.h>

#include "check.h"
#include "fake_jvm.h"

static char code[] = "machine code";
static fake_method outer = {.name = "outer", .length = 20, .line = 5};
static fake_method inner = {.name = "inner", .length = 4, .line = 30};

/*
 * Three records, behind a header of another kind. The second and third are inlined at one call, and
 * between them is one that is left out since it repeats an address.
 */
static copy *copy_with_records(void) {
  jmethodID both[] = {id_of(&inner), id_of(&outer)};
  PCStackInfo records[] = {
      {.pc = code + 2, .numstackframes = 1, .methods = both + 1, .bcis = (jint[]){-1}},
      {.pc = code + 5, .numstackframes = 2, .methods = both, .bcis = (jint[]){1, 7}},
      {.pc = code + 5, .numstackframes = 1, .methods = both + 1, .bcis = (jint[]){9}},
      {.pc = code + 9, .numstackframes = 2, .methods = both, .bcis = (jint[]){3, 7}}};
  jvmtiCompiledMethodLoadInlineRecord inlined = {
      .header.kind = JVMTI_CMLR_INLINE_INFO, .numpcs = 4, .pcinfo = records};
  jvmtiCompiledMethodLoadRecordHeader other = {.kind = JVMTI_CMLR_DUMMY, .next = &inlined.header};
  return copy_make(fake_jvmti, id_of(&outer), code, sizeof code, &other);
}

TEST(copy_holds_the_code_as_it_was_and_its_records) {
  copy *it = copy_with_records();
  code[0] = '?';
  buffer written = {0};
  copy_write(it, &written);
  copy_free(it);

  reader in = {.from = &written};
  CHECK(read_number(&in) == 2);
  expect_method(&in, &outer);
  expect_method(&in, &inner);
  CHECK(read_number(&in) == (int64_t)(uintptr_t)code);
  CHECK(read_number(&in) == sizeof code);
  expect_bytes(&in, "machine code", sizeof code);
  expect_bytes(&in, (uint8_t[]){2, 0, 1, 0, 0}, 5);
  expect_bytes(&in, (uint8_t[]){3, 0, 2, 0, 8, 1, 2}, 7);
  expect_bytes(&in, (uint8_t[]){4, 1, 1, 1, 4}, 5);
  CHECK(in.at == written.size);
  buffer_free(&written);
}

TEST(copy_is_refused_if_an_inlined_method_has_no_name) {
  inner.name = NULL;
  CHECK(copy_with_records() == NULL);
}

TEST(copy_is_whole_or_absent_wherever_memory_runs_out) {
  buffer whole = {0};
  copy *it = copy_with_records();
  copy_write(it, &whole);
  copy_free(it);
  int refused = 0;
  for (int allowed = 0; allowed < 20; allowed++) {
    fail_allocations_after(allowed);
    it = copy_with_records();
    fail_allocations_after(-1);
    refused += it == NULL;
    if (it != NULL) {
      buffer written = {0};
      copy_write(it, &written);
      expect_bytes(&(reader){.from = &written}, whole.bytes, whole.size);
      buffer_free(&written);
      copy_free(it);
    }
  }
  CHECK(refused > 0 && refused < 20);
  buffer_free(&whole);
}
