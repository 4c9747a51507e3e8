# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  web:
    summary: Any web page, as Markdown
    aliases: []
    backends:
      defuddle:
        summary: defuddle
        tools: [defuddle]
      jina:
        summary: jina
        tools: []
        secrets: { jina-key: optional }
