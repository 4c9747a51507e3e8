# yaml-language-server: $schema=../schemas/catalog.schema.json
#
# The names of the first release. Add nothing here: a team may have taken any later name first.
reserved:
  channel:
    [arxiv, bilibili, bluesky, exa_search, facebook, github, hackernews, instagram, linkedin, reddit, rss,
     stackoverflow, transcribe, twitter, v2ex, web, wikipedia, xiaohongshu, xiaoyuzhou, xueqiu, youtube]
  tool:
    [bilibili-cli, defuddle, ffmpeg, gh, linkedin-mcp, mcporter, node, opencli, python, rdt-cli, twitter-cli, uv,
     xiaohongshu-cli, yt-dlp]
  command:
    [bili, defuddle, ffmpeg, ffprobe, gh, mcp-server-linkedin, mcporter, node, opencli, python, rdt, twitter, uv, xhs, yt-dlp]
  secret:
    [bilibili-cookies, exa-key, github-token, groq-key, jina-key, openai-key, reddit-cookies, twitter-cookies,
     xhs-cookies, xueqiu-cookies, youtube-cookies]

# The other channels of the first release that had packs. A pack's channel with one of these names, or
# a reserved one, needs `replaces`. Add nothing here either: a pack may have had any later name first.
older-than-packs:
  channel:
    [clinicaltrials, context7, crates, crossref, devto, discourse, dockerhub, douban, douyin, edgar, europepmc,
     gitlab, huggingface, juejin, lemmy, mastodon, mdn, medium, news, npm, openalex, osv, podcasts, polymarket,
     pubmed, pypi, semanticscholar, substack, telegram, tiktok, wayback, websearch, wechat, weibo, zhihu]
