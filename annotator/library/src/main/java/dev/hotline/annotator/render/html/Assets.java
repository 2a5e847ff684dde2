package dev.hotline.annotator.render.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What every page carries: its script and its style, and Prism, which colours the source.
 *
 * @param policy a Content-Security-Policy that admits just these, and forbids the network
 */
record Assets(String script, String style, String prism, String prismLicence, String policy) {
  private static final List<String> STYLES =
      List.of("theme", "shell", "lists", "source", "detail", "flame", "timeline");
  private static final List<String> PRISM_COMPONENTS =
      List.of("core", "clike", "java", "kotlin", "scala", "groovy", "clojure");
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import \\{[^}]*} from \"\\./([\\w-]+\\.js)\";\n");

  static Assets load() throws IOException {
    StringBuilder script = new StringBuilder();
    link("main.js", new LinkedHashSet<>(), script);
    StringBuilder style = new StringBuilder();
    for (String name : STYLES) {
      style.append(read("style/" + name + ".css"));
    }
    Properties webJar = new Properties();
    webJar.load(new StringReader(read("/META-INF/maven/org.webjars.npm/prismjs/pom.properties")));
    String root = "/META-INF/resources/webjars/prismjs/" + webJar.getProperty("version");
    StringBuilder prism = new StringBuilder();
    for (String name : PRISM_COMPONENTS) {
      prism.append(read(root + "/components/prism-" + name + ".min.js"));
    }
    String policy =
        "default-src 'none'; script-src %s %s; style-src %s; img-src data:; base-uri 'none';"
                .formatted(hashOf(prism), hashOf(script), hashOf(style))
            + " form-action 'none'; require-trusted-types-for 'script'";
    return new Assets(
        script.toString(), style.toString(), prism.toString(), read(root + "/LICENSE"), policy);
  }

  /**
   * Appends a module after those that it imports. An inline script cannot import another, so they
   * become one, and share one scope.
   */
  private static void link(String module, Set<String> linked, StringBuilder script)
      throws IOException {
    if (linked.add(module)) {
      Matcher imports = IMPORT.matcher(read("script/" + module));
      while (imports.find()) {
        link(imports.group(1), linked, script);
      }
      script.append(imports.replaceAll(""));
    }
  }

  /** With the line ends that a browser gives it before it checks the hash. */
  static String read(String resource) throws IOException {
    try (InputStream in = Assets.class.getResourceAsStream(resource)) {
      if (in == null) {
        throw new FileNotFoundException("hotline.jar lacks " + resource + "; build it again");
      }
      return new String(in.readAllBytes(), UTF_8).lines().collect(joining("\n", "", "\n"));
    }
  }

  private static String hashOf(CharSequence text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.toString().getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(hash) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
