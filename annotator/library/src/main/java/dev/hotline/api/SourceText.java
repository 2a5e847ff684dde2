package dev.hotline.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The source of a sampled file.
 *
 * @param location a path, or an archive and an entry as {@code src.zip!/a/B.java}
 * @param path the file itself, unless it is in an archive
 * @param lines without their ends, so that line 1 has index 0
 * @param stale whether it has changed since it was compiled, so that figures may fit other lines
 */
public record SourceText(String location, Optional<Path> path, List<String> lines, boolean stale) {}
