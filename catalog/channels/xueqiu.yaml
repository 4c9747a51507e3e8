# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  xueqiu:
    summary: Xueqiu quotes and posts
    aliases: []
    backends:
      opencli:
        summary: opencli
        tools: [opencli]
        desktop: true
      api:
        summary: api
        tools: []
        secrets: { xueqiu-cookies: required }
