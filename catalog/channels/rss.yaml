# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  rss:
    summary: RSS, Atom and JSON feeds
    aliases: [feed, atom]
    backends:
      builtin:
        summary: builtin
        tools: []
