# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  linkedin:
    summary: LinkedIn
    aliases: []
    backends:
      linkedin-mcp:
        summary: linkedin-mcp
        tools: [linkedin-mcp, mcporter]
        desktop: true
      jina:
        summary: jina
        tools: []
        secrets: { jina-key: optional }
