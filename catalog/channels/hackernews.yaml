# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  hackernews:
    summary: Hacker News
    aliases: [hn]
    backends:
      api:
        summary: api
        tools: []
