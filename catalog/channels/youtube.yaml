# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  youtube:
    summary: Videos' subtitles, details and comments
    aliases: [yt]
    default: { local: yt-dlp, server: yt-dlp }
    backends:
      yt-dlp:
        summary: yt-dlp, with Deno for YouTube's challenges
        tools: [yt-dlp]
        secrets: { youtube-cookies: optional }
        operations:
          subtitles:
            summary: What is said in a video, as plain text from its subtitles.
            parameters:
              url: { summary: the video's address, type: url, example: "https://www.youtube.com/watch?v=jNQXAC9IVRw" }
              language: { summary: a language code, type: text, optional: true }
            run: [yt-dlp, --skip-download, --write-subs, --write-auto-subs, "--sub-langs={language}", --, "{url}"]
            reply: { format: subtitles }
