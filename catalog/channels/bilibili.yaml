# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  bilibili:
    summary: Bilibili videos
    aliases: [bili]
    backends:
      bilibili-cli:
        summary: bilibili-cli
        tools: [bilibili-cli]
        secrets: { bilibili-cookies: optional }
      opencli:
        summary: opencli
        tools: [opencli]
        desktop: true
