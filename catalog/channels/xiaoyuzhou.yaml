# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  xiaoyuzhou:
    summary: Xiaoyuzhou podcasts
    aliases: []
    backends:
      groq:
        summary: groq
        tools: [ffmpeg]
        secrets: { groq-key: required }
      openai:
        summary: openai
        tools: [ffmpeg]
        secrets: { openai-key: required }
