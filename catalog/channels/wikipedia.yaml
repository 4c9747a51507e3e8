# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  wikipedia:
    summary: Wikipedia
    aliases: []
    backends:
      api:
        summary: api
        tools: []
