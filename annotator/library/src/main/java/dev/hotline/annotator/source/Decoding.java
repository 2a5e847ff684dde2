package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.SourceFile;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads sources in the user's charset, and keeps account of those that are not valid in it. */
final class Decoding {

  private final Charset charset;
  private final Map<String, Charset> invalid = new HashMap<>();
  private final Set<String> shownInvalid = new LinkedHashSet<>();

  Decoding(Charset charset) {
    this.charset = charset;
  }

  /** A byte order mark overrules the charset, and the JDK's sources are not the user's. */
  Source toUtf8(Source source, SourceFile file) {
    String raw = source.content();
    Charset used = file.isFromJdk() || raw.startsWith(Source.BOM) ? UTF_8 : charset;
    if (raw.startsWith("\376\377") || (raw.startsWith("\377\376") && !raw.startsWith("\0\0", 2))) {
      used = UTF_16;
    }
    byte[] bytes = raw.getBytes(ISO_8859_1);
    String text;
    try {
      text = used.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      invalid.put(source.location(), used);
      text = new String(bytes, used);
    }
    return new Source(source.location(), source.file(), text.getBytes(UTF_8));
  }

  void noteShown(Source source) {
    if (invalid.containsKey(source.location())) {
      shownInvalid.add(source.location());
    }
  }

  Optional<Diagnostic> diagnostic() {
    List<Charset> charsets =
        shownInvalid.stream().map(it -> invalid.getOrDefault(it, charset)).distinct().toList();
    return shownInvalid.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Diagnostic.of(DiagnosticKind.BAD_ENCODING)
                .with("charsets", charsets)
                .with("files", shownInvalid));
  }
}
