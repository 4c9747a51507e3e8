# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  instagram:
    summary: Instagram
    aliases: [ig]
    backends:
      opencli:
        summary: opencli
        tools: [opencli]
        desktop: true
