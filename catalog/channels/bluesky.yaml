# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  bluesky:
    summary: Bluesky
    aliases: [bsky]
    backends:
      api:
        summary: api
        tools: []
