# yaml-language-server: $schema=../schemas/catalog.schema.json
secrets:
  github-token:
    summary: A token from https://github.com/settings/tokens; public data needs no scopes
    own-login:
      command: gh auth login
      variables: [GH_TOKEN, GITHUB_TOKEN]
      files: [GH_CONFIG_DIR/hosts.yml, XDG_CONFIG_HOME/gh/hosts.yml, HOME/.config/gh/hosts.yml]
      contains: "user:"

  jina-key:
    summary: An API key from https://jina.ai/reader, for a higher rate limit

  exa-key:
    summary: An API key from https://dashboard.exa.ai, for more searches a day

  parallel-key:
    summary: An API key from https://platform.parallel.ai, for higher limits

  tavily-key:
    summary: An API key from https://app.tavily.com, for 1,000 free searches a month

  brave-key:
    summary: An API key from https://api-dashboard.search.brave.com

  groq-key:
    summary: An API key from https://console.groq.com/keys

  openai-key:
    summary: An API key from https://platform.openai.com/api-keys

  semanticscholar-key:
    summary: An API key from https://www.semanticscholar.org/product/api, for an allowance of your own

  openalex-key:
    summary: A free API key from https://openalex.org/settings/api, for more searches a day

  huggingface-token:
    summary: A read token from https://huggingface.co/settings/tokens, for gated and private repositories

  context7-key:
    summary: An API key from https://context7.com/dashboard, for a higher rate limit

  gitlab-token:
    summary: A personal access token with the scope read_api, for private projects

  youtube-cookies:
    summary: The cookies of a browser that is logged in to youtube.com
    cookies:
      domains: [youtube.com]
      login:
        url: https://accounts.google.com/ServiceLogin?service=youtube&continue=https%3A%2F%2Fwww.youtube.com%2F
        # yt-dlp tells a login by these.
        wait-for: [LOGIN_INFO, SAPISID]

  bilibili-cookies:
    summary: The cookies of a browser that is logged in to bilibili.com
    cookies:
      domains: [bilibili.com]
      required: [SESSDATA]
      optional: [bili_jct, buvid3, buvid4, DedeUserID, ac_time_value]
      login: { url: "https://passport.bilibili.com/login" }

  twitter-cookies:
    summary: The cookies of a browser that is logged in to x.com
    cookies:
      domains: [x.com, twitter.com]
      required: [auth_token, ct0]
      login: { url: "https://x.com/i/flow/login" }

  reddit-cookies:
    summary: The cookies of a browser that is logged in to reddit.com
    cookies:
      domains: [reddit.com]
      required: [reddit_session]
      optional: [token_v2, loid, csrf_token]
      login: { url: "https://www.reddit.com/login/" }

  xhs-cookies:
    summary: The cookies of a browser that is logged in to xiaohongshu.com
    cookies:
      domains: [xiaohongshu.com]
      required: [a1, web_session]
      # Those that the tool keeps after its own login.
      optional:
        [webId, web_session_sec, id_token, websectiga, sec_poison_id, xsecappid, gid, abRequestId,
         webBuild, loadts]
      # A guest gets both required cookies too.
      login: { url: "https://www.xiaohongshu.com/", confirm: true }

  xueqiu-cookies:
    summary: The cookies of a browser that is logged in to xueqiu.com
    cookies:
      domains: [xueqiu.com]
      required: [xq_a_token]
      optional: [xqat, xq_r_token, xq_id_token, xq_is_login, u, device_id]
      # A guest gets `xq_a_token` too.
      login: { url: "https://xueqiu.com/", wait-for: [xq_is_login] }
