package dev.hotline.netbeans.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.api.Query;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import org.netbeans.api.project.Project;
import org.netbeans.api.queries.FileEncodingQuery;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;

/**
 * A profile to show.
 *
 * @param name what the user knows it by
 * @param directory where to look for the sources that the profile does not lead to
 */
public record ProfileChoice(String name, Path profile, Path directory, Charset encoding) {
  /** Takes the project that it is most likely about. */
  public static ProfileChoice of(String name, Path profile, Optional<Project> project) {
    Optional<FileObject> folder = project.map(Project::getProjectDirectory);
    return new ProfileChoice(
        name,
        profile,
        folder
            .map(it -> FileUtil.toFile(it).toPath())
            .orElse(profile.resolveSibling(".").normalize()),
        folder.map(FileEncodingQuery::getEncoding).orElse(UTF_8));
  }

  Query query() {
    return new Query().directory(directory).encoding(encoding).linesOnly(true);
  }
}
