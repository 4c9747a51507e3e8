# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  arxiv:
    summary: arXiv
    aliases: []
    backends:
      api:
        summary: api
        tools: []
