# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  youtube:
    summary: Videos' subtitles, details and comments
    aliases: [yt]
    backends:
      yt-dlp:
        summary: yt-dlp
        tools: [yt-dlp]
        secrets: { youtube-cookies: optional }
