package dev.hotline.cli.ide;

import static java.util.stream.Collectors.joining;

/** What makes an editor start {@code hotline lsp}. It serves all projects, so it goes into none. */
final class ServerSettings {
  static final String NEOVIM_USAGE =
      "add these lines to your init.lua, for Neovim 0.12 or later; ':HotLines' then lists the"
          + " hottest";
  static final String HELIX_USAGE =
      "add these lines to ~/.config/helix/languages.toml, and set display-inlay-hints = true under"
          + " [editor.lsp] in config.toml; Space S then lists the hottest";

  private static final String NEOVIM =
      """
      vim.lsp.config("hotline", {
        cmd = { "%s", %s },
        cmd_env = { JAVA_TOOL_OPTIONS = "", JDK_JAVA_OPTIONS = "", _JAVA_OPTIONS = "" },
        filetypes = { "java", "kotlin", "scala", "groovy" },
        root_markers = { "profile.hotline", ".git", "pom.xml", "settings.gradle", "settings.gradle.kts" },
        on_attach = function(_, buffer)
          vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
          vim.lsp.codelens.enable(true, { bufnr = buffer })
        end,
      })
      vim.lsp.enable("hotline")
      vim.api.nvim_create_user_command("HotLines", function() vim.lsp.buf.workspace_symbol("hot ") end, {})
      """;
  private static final String HELIX =
      """
      [language-server.hotline]
      command = "%s"
      args = [%s]
      environment = { JAVA_TOOL_OPTIONS = "", JDK_JAVA_OPTIONS = "", _JAVA_OPTIONS = "" }

      [[language]]
      name = "java"
      # Helix shows the hints of the first server alone.
      language-servers = ["hotline", "jdtls"]
      """;

  private ServerSettings() {}

  static String neovim(Launcher launcher) {
    return NEOVIM.formatted(launcher.java(), arguments(launcher));
  }

  static String helix(Launcher launcher) {
    return HELIX.formatted(launcher.java(), arguments(launcher));
  }

  /** A launcher's paths have nothing that Lua or TOML would need escaped. */
  private static String arguments(Launcher launcher) {
    return launcher.serve().stream().map(word -> '"' + word + '"').collect(joining(", "));
  }
}
