package dev.hotline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BuildTest {
  @Test
  void aBuildFromChangedFilesDoesNotPassForItsCommit() {
    assertThat(new Build("1.2.3", "0123abcd4567", false).describe())
        .isEqualTo("hotline 1.2.3 (commit 0123abcd4567)\n");
    assertThat(new Build("1.2.3", "0123abcd4567", true).describe())
        .isEqualTo("hotline 1.2.3 (commit 0123abcd4567, modified)\n");
  }

  @Test
  void aBuildWithNoRepositoryShowsNoPlaceholder() {
    assertThat(new Build("1.2.3", "${git.commit.id.abbrev}", false).describe())
        .isEqualTo("hotline 1.2.3 (commit unknown)\n");
  }
}
