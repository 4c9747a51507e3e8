# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  transcribe:
    summary: Audio as text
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
