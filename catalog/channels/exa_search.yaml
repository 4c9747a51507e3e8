# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  exa_search:
    summary: Web search
    aliases: [exa, search]
    backends:
      mcporter:
        summary: mcporter
        tools: [mcporter]
        secrets: { exa-key: optional }
