package dev.hotline.bench.harness;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A forked {@code hotline lsp}, with a client that takes nothing on stdout but the protocol. */
public final class ServerProcess implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern HEADER = Pattern.compile("Content-Length: (\\d+)\r\n\r\n");
  private static final int LONGEST_HEADER = 40;

  private final Process process;
  private final Set<Path> open = new HashSet<>();
  private int lastId;

  public ServerProcess(List<String> command, Path workspace) throws IOException {
    this.process =
        new ProcessBuilder(command)
            .directory(workspace.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    Map<String, ?> can = Map.of("workspace", Map.of("inlayHint", Map.of("refreshSupport", true)));
    request("initialize", Map.of("rootUri", workspace.toUri().toString(), "capabilities", can));
    send(Map.of("method", "initialized", "params", Map.of()));
  }

  public void awaitLoad() throws IOException {
    JsonNode message = read();
    if (!message.path("method").asText().equals("workspace/inlayHint/refresh")) {
      throw new IOException("the server loaded no profile: " + message);
    }
  }

  /** Opens a file with a text, or changes its text. */
  public void show(Path file, String text) throws IOException {
    String uri = file.toUri().toString();
    if (open.add(file)) {
      Map<String, ?> item = Map.of("uri", uri, "languageId", "java", "version", 0, "text", text);
      send(Map.of("method", "textDocument/didOpen", "params", Map.of("textDocument", item)));
    } else {
      Map<String, ?> change =
          Map.of(
              "textDocument", Map.of("uri", uri, "version", ++lastId),
              "contentChanges", List.of(Map.of("text", text)));
      send(Map.of("method", "textDocument/didChange", "params", change));
    }
  }

  public JsonNode hints(Path file) throws IOException {
    Map<String, ?> all =
        Map.of(
            "start", Map.of("line", 0, "character", 0),
            "end", Map.of("line", 1_000_000, "character", 0));
    return ask("textDocument/inlayHint", file, Map.of("range", all));
  }

  public JsonNode ask(String method, Path file, Map<String, ?> more) throws IOException {
    Map<String, Object> params = new HashMap<>(more);
    params.put("textDocument", Map.of("uri", file.toUri().toString()));
    return request(method, params);
  }

  /** Returns the exit code. */
  public int shutDown() throws IOException, InterruptedException {
    request("shutdown", Map.of());
    send(Map.of("method", "exit"));
    if (process.getInputStream().read() >= 0) {
      throw new IOException("the server wrote more after its last answer");
    }
    return process.waitFor();
  }

  private JsonNode request(String method, Map<String, ?> params) throws IOException {
    int id = ++lastId;
    send(
        params.isEmpty()
            ? Map.of("id", id, "method", method)
            : Map.of("id", id, "method", method, "params", params));
    JsonNode answer = read();
    while (answer.has("method")) {
      answer = read();
    }
    if (answer.path("id").asInt() != id || answer.has("error")) {
      throw new IOException(method + " failed: " + answer);
    }
    return answer.path("result");
  }

  private void send(Map<String, ?> message) throws IOException {
    Map<String, Object> whole = new HashMap<>(message);
    whole.put("jsonrpc", "2.0");
    byte[] body = JSON.writeValueAsBytes(whole);
    OutputStream out = process.getOutputStream();
    out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(US_ASCII));
    out.write(body);
    out.flush();
  }

  private JsonNode read() throws IOException {
    InputStream in = process.getInputStream();
    StringBuilder header = new StringBuilder();
    while (header.length() < LONGEST_HEADER) {
      header.append((char) in.read());
      Matcher length = HEADER.matcher(header);
      if (length.matches()) {
        return JSON.readTree(in.readNBytes(Integer.parseInt(length.group(1))));
      }
    }
    throw new IOException("the server ended, or wrote what is not the protocol: " + header);
  }

  @Override
  public void close() {
    process.destroy();
  }
}
