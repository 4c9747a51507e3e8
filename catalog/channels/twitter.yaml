# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  twitter:
    summary: Posts on X
    aliases: [x]
    backends:
      twitter-cli:
        summary: twitter-cli
        tools: [twitter-cli]
        secrets: { twitter-cookies: required }
      opencli:
        summary: opencli
        tools: [opencli]
        desktop: true
