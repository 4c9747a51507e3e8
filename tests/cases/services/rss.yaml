manifest: { channels: [rss] }
calls:
  - call: [rss, read, "http://a.test/rss", --limit, "1"]
    requests:
      - url: a.test/rss
        reply: |
          <rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel>
            <title>Tom &amp; Jerry</title><link>http://a.test/</link><description>A show</description>
            <item>
              <title>Vec&lt;T&gt; explained</title>
              <comments>http://a.test/1/comments</comments>
              <link>http://a.test/1</link>
              <pubDate>Tue, 02 Jan 2024 03:04:05 GMT</pubDate>
              <dc:creator>Ann</dc:creator>
              <enclosure url="http://a.test/1.mp3" length="1" type="audio/mpeg"/>
              <description><![CDATA[<p>One <b>bold</b> claim</p>]]></description>
            </item>
            <item><title>Second</title></item>
          </channel></rss>
    result:
      title: Tom & Jerry
      url: http://a.test/
      description: A show
      entries:
        - { title: Vec<T> explained, url: "http://a.test/1", date: "2024-01-02T03:04:05Z", authors: [Ann], media: "http://a.test/1.mp3", text: One bold claim }
      more: 1
  - call: [rss, read, "http://a.test/blog/atom"]
    requests:
      - url: a.test/blog/atom
        reply: |
          <feed xmlns="http://www.w3.org/2005/Atom"><title>Atom</title>
            <entry><id>urn:1</id><title type="html">A &lt;i&gt;post&lt;/i&gt;</title><link href="1.html"/>
              <summary>Short</summary><content type="html">&lt;p&gt;The longer text&lt;/p&gt;</content></entry>
          </feed>
    result: { title: Atom, entries: [{ title: A post, url: "http://a.test/blog/1.html", text: The longer text }] }
  - call: [rss, read, "http://a.test/json"]
    requests:
      - url: a.test/json
        reply: { version: "https://jsonfeed.org/version/1.1", title: JSON, items: [{ id: "1", url: "http://a.test/1", content_text: Words }] }
    result: { title: JSON, entries: [{ url: "http://a.test/1", text: Words }] }
  - call: [rss, read, "http://a.test/sloppy"]
    requests:
      - url: a.test/sloppy
        reply: "\n\n<?xml version='1.0'?><rss version='2.0'><channel><title>Q & A&nbsp;&mdash; caf&eacute;</title><item><title>One\x0b</title><link>http://a.test/?a=1&b=2</link></item></channel></rss>"
    result: { title: Q & A — café, entries: [{ title: One, url: "http://a.test/?a=1&b=2" }] }
  - call: [rss, read, "http://a.test/empty"]
    requests: [{ url: a.test/empty, reply: "<rss version='2.0'><channel><title>Quiet</title></channel></rss>" }]
    result: { title: Quiet, entries: [] }
  - call: [rss, read, "http://a.test/"]
    requests: [{ url: a.test/, reply: "<!doctype html><html><body><p>A page</body></html>" }]
    fails: reach::call::unreadable
    says: not an RSS, Atom or JSON feed
  - call: [rss, read, "http://a.test/"]
    requests: [{ url: a.test/, reply: { items: 3 } }]
    fails: reach::call::unreadable
  - call: [rss, read, "http://a.test/"]
    requests: [{ url: a.test/, reply: "" }]
    fails: reach::call::unreadable
  - call: [rss, read, "http://a.test/"]
    requests: [{ url: a.test/, reply: "<html><head><title>Just a moment...</title></head></html>" }]
    fails: reach::call::blocked
  - call: [rss, read, "http://a.test/"]
    requests: [{ url: a.test/, status: 404, reply: "<h1>Nothing here</h1>" }]
    fails: reach::call::not_found
    says: "404"
