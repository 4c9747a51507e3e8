# yaml-language-server: $schema=../schemas/catalog.schema.json
secrets:
  jina-key:
    summary: jina-key
  exa-key:
    summary: exa-key
  github-token:
    summary: github-token
  youtube-cookies:
    summary: youtube-cookies
  bilibili-cookies:
    summary: bilibili-cookies
  twitter-cookies:
    summary: twitter-cookies
  reddit-cookies:
    summary: reddit-cookies
  xhs-cookies:
    summary: xhs-cookies
  xueqiu-cookies:
    summary: xueqiu-cookies
  groq-key:
    summary: groq-key
  openai-key:
    summary: openai-key
