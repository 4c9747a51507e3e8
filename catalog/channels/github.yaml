# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  github:
    summary: Repositories, code, issues and pull requests
    aliases: [gh]
    backends:
      gh:
        summary: gh
        tools: [gh]
        secrets: { github-token: optional }
