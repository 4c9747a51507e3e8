# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  stackoverflow:
    summary: Stack Overflow
    aliases: []
    backends:
      api:
        summary: api
        tools: []
