# yaml-language-server: $schema=../schemas/catalog.schema.json
hosts:
  claude-code:
    summary: Claude Code
    aliases: [claude, claudecode, claude_code]
    mcp:
      format: json
      key: [mcpServers]
      entry: &stdio { type: stdio, command: reach, args: [<arguments>] }
    project:
      skills: [.claude/skills]
      servers: [.mcp.json]
      mcp-note: approve the server `reach` when it asks, or later under /mcp
    user:
      skills: [$CLAUDE_CONFIG_DIR/skills, ~/.claude/skills]
      servers: [$CLAUDE_CONFIG_DIR/.claude.json, ~/.claude.json]

  codex:
    summary: Codex
    aliases: [codex-cli, openai-codex]
    mcp:
      format: toml
      key: [mcp_servers]
      entry:
        command: reach
        args: [<arguments>]
        # Codex gives a server HOME and PATH, and of the rest only what is named here.
        env_vars:
          - REACH_HOME
          - XDG_CONFIG_HOME
          - XDG_STATE_HOME
          - XDG_DATA_HOME
          - XDG_CACHE_HOME
          - XDG_RUNTIME_DIR
          - TMPDIR
          - HTTPS_PROXY
          - HTTP_PROXY
          - ALL_PROXY
          - NO_PROXY
          - https_proxy
          - http_proxy
          - all_proxy
          - no_proxy
          - SSL_CERT_FILE
          - SSL_CERT_DIR
          - <secret>
        # A transcription may take an hour. reach ends each operation at its own deadline.
        tool_timeout_sec: 3600
    project:
      skills: [.agents/skills]
      servers: [.codex/config.toml]
      note: &no-network its commands have no network by default, so approve `reach` when it asks; an MCP server has no such limit
      mcp-note: trust this folder when it asks; until then it ignores .codex/config.toml
    user:
      skills: [~/.agents/skills]
      servers: [$CODEX_HOME/config.toml, ~/.codex/config.toml]
      note: *no-network

  cursor:
    summary: Cursor
    aliases: [cursor-agent, cursor-cli]
    mcp:
      format: json
      key: [mcpServers]
      entry: *stdio
      # Cursor does not say in which folder it starts a server.
      project-folder: ${workspaceFolder}
    project:
      skills: [.agents/skills]
      servers: [.cursor/mcp.json]
      mcp-note: approve the server `reach` in its settings, or with `agent mcp enable reach`
    user:
      skills: [~/.agents/skills]
      servers: [~/.cursor/mcp.json]

  gemini-cli:
    summary: Gemini CLI
    aliases: [gemini]
    mcp:
      format: json
      key: [mcpServers]
      entry:
        command: reach
        args: [<arguments>]
        # In milliseconds.
        timeout: 3600000
        # Gemini CLI withholds a variable that looks like a secret unless it is named here.
        env: { <secret>: "${<secret>}" }
    project:
      skills: [.agents/skills]
      servers: [.gemini/settings.json]
      note: start it in this folder, not below it, and trust the folder; until then it ignores what reach wrote
    user:
      skills: [$GEMINI_CLI_HOME/.agents/skills, ~/.agents/skills]
      servers: [$GEMINI_CLI_HOME/.gemini/settings.json, ~/.gemini/settings.json]
      mcp-note: trust each folder that you work in; in any other it starts no MCP server

  opencode:
    summary: OpenCode
    aliases: [open-code]
    mcp:
      format: jsonc
      key: [mcp]
      # In milliseconds.
      entry: { type: local, command: [reach, <arguments>], timeout: 3600000 }
      env-key: environment
      # OpenCode adds this to a file that lacks it, which would then outlive reach's entry.
      blank: { $schema: "https://opencode.ai/config.json" }
    project:
      skills: [.agents/skills]
      servers: [opencode.json]
    user:
      skills: [~/.agents/skills]
      servers: [$XDG_CONFIG_HOME/opencode/opencode.json, ~/.config/opencode/opencode.json]

  copilot:
    summary: GitHub Copilot
    aliases: [github-copilot, copilot-cli, vscode]
    mcp:
      format: json
      key: [mcpServers]
      # In milliseconds. Claude Code, which shares .mcp.json, reads `timeout` the same way.
      entry: { type: stdio, command: reach, args: [<arguments>], timeout: 3600000 }
    project:
      skills: [.agents/skills]
      servers: [.mcp.json]
      mcp-note: trust this workspace; until then it starts none of its servers
    user:
      # With another home, Copilot stops reading ~/.agents/skills.
      skills: [$COPILOT_HOME/skills, ~/.agents/skills]
      servers: [$COPILOT_HOME/mcp-config.json, ~/.copilot/mcp-config.json]

  # OpenClaw reads its own workspace, never the current folder, so it has no `project`.
  openclaw:
    summary: OpenClaw
    aliases: [open-claw]
    mcp:
      format: json5
      key: [mcp, servers]
      entry: { command: reach, args: [<arguments>], requestTimeoutMs: 3600000 }
    user:
      # With another state folder, OpenClaw stops reading ~/.agents/skills.
      skills: [$OPENCLAW_STATE_DIR/skills, ~/.agents/skills]
      servers:
        - $OPENCLAW_CONFIG_PATH
        - $OPENCLAW_STATE_DIR/openclaw.json
        - $OPENCLAW_HOME/.openclaw/openclaw.json
        - ~/.openclaw/openclaw.json

  # Windsurf is sold as Devin Desktop, and shares these files with Devin's command line.
  windsurf:
    summary: Windsurf
    aliases: [devin, devin-desktop, codeium]
    mcp:
      format: json
      key: [mcpServers]
      entry: { command: reach, args: [<arguments>] }
    project:
      skills: [.agents/skills]
      servers: [.devin/mcp_config.json]
      mcp-note: use its default agent, Devin Local; Cascade reads no MCP file of a project
    user:
      skills: [~/.agents/skills]
      servers:
        linux: &devin [$XDG_CONFIG_HOME/devin/mcp_config.json, ~/.config/devin/mcp_config.json]
        macos: *devin
        windows: [$APPDATA/devin/mcp_config.json, ~/AppData/Roaming/devin/mcp_config.json]

  cline:
    summary: Cline
    aliases: [cline-cli]
    mcp:
      format: json
      key: [mcpServers]
      # In seconds.
      entry: { command: reach, args: [<arguments>], timeout: 3600 }
    project:
      skills: [.agents/skills]
    user:
      skills: [~/.agents/skills]
      servers:
        - $CLINE_MCP_SETTINGS_PATH
        - $CLINE_DATA_DIR/settings/cline_mcp_settings.json
        - $CLINE_DIR/data/settings/cline_mcp_settings.json
        - ~/.cline/data/settings/cline_mcp_settings.json

  zed:
    summary: Zed
    aliases: [zed-editor]
    mcp:
      format: jsonc
      key: [context_servers]
      # In seconds.
      entry: { command: reach, args: [<arguments>], timeout: 3600 }
    project:
      skills: [.agents/skills]
      servers: [.zed/settings.json]
      note: trust this folder; until then it ignores what reach wrote
    user:
      skills: [~/.agents/skills]
      servers:
        linux: [$XDG_CONFIG_HOME/zed/settings.json, ~/.config/zed/settings.json]
        macos: [~/.config/zed/settings.json]
        windows: [$APPDATA/Zed/settings.json, ~/AppData/Roaming/Zed/settings.json]

  hermes:
    summary: Hermes Agent
    aliases: [hermes-agent]
    mcp:
      format: yaml
      key: [mcp_servers]
      # In seconds.
      entry: { command: reach, args: [<arguments>], timeout: 3600 }
    project:
      skills: [.agents/skills]
      note: run `hermes skills trust` in this repository; until then it ignores the skill
    user:
      skills:
        linux: &hermes-skills [$HERMES_HOME/skills, ~/.hermes/skills]
        macos: *hermes-skills
        windows: [$HERMES_HOME/skills, $LOCALAPPDATA/hermes/skills, ~/AppData/Local/hermes/skills]
      servers:
        linux: &hermes [$HERMES_HOME/config.yaml, ~/.hermes/config.yaml]
        macos: *hermes
        windows:
          - $HERMES_HOME/config.yaml
          - $LOCALAPPDATA/hermes/config.yaml
          - ~/AppData/Local/hermes/config.yaml
      mcp-note: in a session that is running, type /reload-mcp

  # Its skills are uploaded to an account, and it knows no project.
  claude-desktop:
    summary: Claude Desktop
    aliases: [claude-app, claude_desktop]
    mcp:
      format: json
      key: [mcpServers]
      entry: { command: reach, args: [<arguments>] }
    user:
      servers:
        linux:
          - $XDG_CONFIG_HOME/Claude/claude_desktop_config.json
          - ~/.config/Claude/claude_desktop_config.json
        macos: [~/Library/Application Support/Claude/claude_desktop_config.json]
        windows:
          - $APPDATA/Claude/claude_desktop_config.json
          - ~/AppData/Roaming/Claude/claude_desktop_config.json
      mcp-note: quit it and start it again; it reads its servers only then
