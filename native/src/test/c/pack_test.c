#include "pack.h"

#include <string.h>

#include "check.h"
#include "fake_jvm.h"

/* Returns the size that the bytes are packed to, once it has checked that they come back. */
static size_t packed_size(const uint8_t *bytes, size_t size) {
  buffer packed = {0};
  pack(bytes, size, &packed);
  reader in = {.from = &packed};
  for (size_t at = 0;;) {
    size_t plain = (size_t)read_number(&in);
    CHECK(at + plain <= size);
    expect_bytes(&in, bytes + at, plain);
    at += plain;
    if (in.at == packed.size) {
      CHECK(at == size);
      break;
    }
    size_t length = (size_t)read_number(&in);
    size_t distance = (size_t)read_number(&in);
    CHECK(distance > 0 && distance <= at && at + length <= size);
    CHECK(memcmp(bytes + at, bytes + at - distance, length) == 0);
    at += length;
  }
  buffer_free(&packed);
  return in.at;
}

TEST(pack_keeps_bytes_of_every_length_and_alphabet) {
  uint64_t random = 1;
  for (size_t size = 1; size < 600; size++) {
    uint8_t *bytes = malloc(size);
    for (size_t i = 0; i < size; i++) {
      random = random * 6364136223846793005U + 1;
      bytes[i] = (uint8_t)((random >> 33) % (1 + size % 5));
    }
    CHECK(packed_size(bytes, size) <= size + 8);
    free(bytes);
  }
  CHECK(packed_size((const uint8_t *)"", 0) == 1);
}

TEST(pack_stores_the_callers_that_stacks_share_once) {
  enum { STACKS = 100, OWN = 20, SHARED = 500 };
  static uint8_t stacks[STACKS][OWN + SHARED];
  uint64_t random = 1;
  for (int stack = 0; stack < STACKS; stack++) {
    for (int i = 0; i < OWN + SHARED; i++) {
      random = random * 6364136223846793005U + 1;
      stacks[stack][i] = stack > 0 && i >= OWN ? stacks[0][i] : (uint8_t)(random >> 33);
    }
  }
  CHECK(packed_size(&stacks[0][0], sizeof stacks) < SHARED + STACKS * (OWN + 8));
}
