# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  xiaohongshu:
    summary: Xiaohongshu notes
    aliases: [xhs, rednote]
    backends:
      opencli:
        summary: opencli
        tools: [opencli]
        desktop: true
      xiaohongshu-cli:
        summary: xiaohongshu-cli
        tools: [xiaohongshu-cli]
        secrets: { xhs-cookies: required }
