# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  facebook:
    summary: Facebook
    aliases: [fb]
    backends:
      opencli:
        summary: opencli
        tools: [opencli]
        desktop: true
