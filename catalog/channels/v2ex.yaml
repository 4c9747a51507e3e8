# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  v2ex:
    summary: V2EX topics and replies
    aliases: []
    backends:
      api:
        summary: api
        tools: []
