# What Agent Reach 1.5 keeps in ~/.agent-reach, and what each becomes.

# The channels that it turns on for everyone.
channels: [web, exa_search, github, youtube, rss, v2ex]

# Keys of its config.yaml. Those with a `cookie` hold one cookie's value, and are joined.
keys:
  proxy: { secret: proxy }
  bilibili_proxy: { secret: bilibili-cli-proxy }
  github_token: { secret: github-token }
  groq_api_key: { secret: groq-key }
  openai_api_key: { secret: openai-key }
  exa_api_key: { secret: exa-key }
  twitter_auth_token: { secret: twitter-cookies, cookie: auth_token }
  twitter_ct0: { secret: twitter-cookies, cookie: ct0 }
  bilibili_sessdata: { secret: bilibili-cookies, cookie: SESSDATA }
  bilibili_csrf: { secret: bilibili-cookies, cookie: bili_jct }
  xueqiu_cookie: { secret: xueqiu-cookies }

files:
  xhs-cookies.json: xhs-cookies

unusable:
  youtube_cookies_from: >-
    it names a browser, and reach never reads browsers;
    export the cookies and run `reach secret set youtube-cookies`
