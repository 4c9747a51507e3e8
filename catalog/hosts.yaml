# yaml-language-server: $schema=../schemas/catalog.schema.json
hosts:
  claude-code:
    summary: Claude Code
  codex:
    summary: Codex
  cursor:
    summary: Cursor
  gemini-cli:
    summary: Gemini CLI
  opencode:
    summary: OpenCode
  copilot:
    summary: GitHub Copilot
  openclaw:
    summary: OpenClaw
