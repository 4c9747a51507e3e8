# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  reddit:
    summary: Reddit posts and comments
    aliases: []
    backends:
      opencli:
        summary: opencli
        tools: [opencli]
        desktop: true
      rdt-cli:
        summary: rdt-cli
        tools: [rdt-cli]
        secrets: { reddit-cookies: required }
