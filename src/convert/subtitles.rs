//! The words of a subtitle file, each spoken line once: WebVTT, SubRip, or BCC, which is JSON.

use html_escape::decode_html_entities;
use serde_json::Value;

use super::{json, json_text};

/// Nobody says a line in fewer seconds, so such a cue only redraws one.
const REDRAW: f64 = 0.1;

/// Roll-up captions show at most four rows.
const ROLLING_LINES: usize = 4;

/// Lines that are shown together, with their markup. Times are in seconds.
struct Cue {
    start: f64,
    end: f64,
    lines: Vec<String>,
    markup: String,
}

/// With `times`, each line starts with its own: `[1:05]`.
pub fn words(file: &str, times: bool) -> String {
    let cues = json_cues(file).unwrap_or_else(|| text_cues(file));
    let (mut lines, mut previous) = (Vec::new(), None);
    for cue in cues.iter().filter(|cue| !cue.lines.is_empty()) {
        let shown = previous.map_or(0, |previous| cue.lines_shown_in(previous));
        for line in &cue.lines[shown..] {
            lines.push(if times { format!("[{}] {line}", clock(cue.start)) } else { line.clone() });
        }
        previous = Some(cue);
    }
    lines.join("\n")
}

impl Cue {
    /// How many of its first lines were on the screen already, and are not being said again.
    fn lines_shown_in(&self, previous: &Self) -> usize {
        let is_redraw = [self, previous].iter().any(|cue| cue.end - cue.start < REDRAW);
        let follows_at_once = self.start < previous.end + REDRAW;
        if self.lines == previous.lines {
            // Karaoke shows a line once for each word that it colours.
            let is_restyled = follows_at_once && self.markup != previous.markup;
            let is_same = is_redraw || is_restyled || self.start < previous.end;
            return if is_same { self.lines.len() } else { 0 };
        }
        let most = self.lines.len().min(ROLLING_LINES);
        let rolled = (1..=most).rev().find(|&count| previous.lines.ends_with(&self.lines[..count]));
        rolled.filter(|_| is_redraw || follows_at_once).unwrap_or(0)
    }
}

fn json_cues(file: &str) -> Option<Vec<Cue>> {
    let document = json_text::parse(file).ok()?;
    let cue = |item: &Value| {
        let time = |key| seconds(json::text(item.get(key)?).trim_end_matches('s'));
        let lines = item.get("content")?.as_str()?.lines().map(str::trim);
        let lines = lines.filter(|line| !line.is_empty()).map(Into::into).collect();
        let start = time("from").unwrap_or(0.0);
        Some(Cue { start, end: time("to").unwrap_or(start), lines, markup: String::new() })
    };
    Some(document.get("body").unwrap_or(&document).as_array()?.iter().filter_map(cue).collect())
}

fn text_cues(file: &str) -> Vec<Cue> {
    let file = file.replace("\r\n", "\n").replace('\r', "\n");
    let mut cues = Vec::new();
    for block in file.split("\n\n") {
        // What precedes a block's times is its number or name. A block with none is a header or a note.
        let mut cue: Option<Cue> = None;
        let mut lines = block.lines().peekable();
        while let Some(line) = lines.next() {
            if let Some((start, end)) = times_of(line) {
                let next = Cue { start, end, lines: Vec::new(), markup: String::new() };
                cues.extend(cue.replace(next));
                continue;
            }
            // Where a line of spaces parts two cues, the second's number is in the first's block.
            let is_number = line.trim().parse::<u32>().is_ok()
                && lines.peek().is_some_and(|next| times_of(next).is_some());
            if let Some(cue) = cue.as_mut().filter(|_| !is_number) {
                cue.markup += line;
                cue.lines.extend(Some(plain(line)).filter(|line| !line.is_empty()));
            }
        }
        cues.extend(cue);
    }
    cues
}

fn times_of(line: &str) -> Option<(f64, f64)> {
    let (start, rest) = line.split_once("-->")?;
    Some((seconds(start.trim())?, seconds(rest.split_whitespace().next()?)?))
}

/// Of `1:02:03,5`, `02:03.5` or `3.5`.
fn seconds(time: &str) -> Option<f64> {
    let add = |sum: f64, part: &str| Some(sum * 60.0 + part.replace(',', ".").parse::<f64>().ok()?);
    time.split(':').try_fold(0.0, add).filter(|seconds| seconds.is_finite())
}

fn clock(seconds: f64) -> String {
    let whole = seconds as u64;
    match (whole / 3600, whole / 60 % 60, whole % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A line without its tags. A voice tag's name is kept, since it says who speaks.
fn plain(line: &str) -> String {
    let mut text = String::new();
    // SubRip places a line with `{\an8}`.
    let placed = line.strip_prefix("{\\").and_then(|rest| rest.split_once('}'));
    let mut rest = placed.map_or(line, |(_, rest)| rest);
    while let Some((before, inside)) = rest.split_once('<') {
        text += before;
        let (tag, end) = inside.split_at(inside.find(['<', '>']).unwrap_or(inside.len()));
        let Some(after) = end.strip_prefix('>').filter(|_| is_tag(tag)) else {
            text.push('<');
            rest = inside;
            continue;
        };
        if let Some((name, speaker)) = tag.split_once(' ')
            && name.split('.').next() == Some("v")
        {
            text += &format!("{speaker}: ");
        } else if tag.trim_matches(['/', ' ']).eq_ignore_ascii_case("br") {
            text.push(' ');
        }
        rest = after;
    }
    decode_html_entities(&(text + rest)).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether what stands between two angle brackets is markup, and not words such as `x<y and y>z`.
fn is_tag(inside: &str) -> bool {
    let name = inside.trim_start_matches('/').split([' ', '.', '/']).next().unwrap_or(inside);
    let is_time =
        name.contains(':') && name.bytes().all(|byte| byte.is_ascii_digit() || byte == b':');
    let names =
        ["b", "br", "c", "em", "font", "i", "lang", "rt", "ruby", "s", "span", "strong", "u", "v"];
    is_time || names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_are_left() {
        let styled = "WEBVTT\nKind: captions\n\nNOTE by hand\n\nSTYLE\n::cue {}\n\n\
            intro\n00:01.000 --> 00:02.000 align:start\n<v Ann>Tom &amp; <i>Jerry</i>\n42\n";
        let subrip = "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}你好\r\n \r\n\
            2\r\n00:00:02,000 --> 00:00:03,000\r\n1 < 2 and 3 > 2\r\n";
        for (file, expected) in [
            (styled, "Ann: Tom & Jerry\n42"),
            (subrip, "你好\n1 < 2 and 3 > 2"),
            (r#"{"body": [{"from": 0, "to": 1, "content": "a<b>c"}]}"#, "a<b>c"),
            ("0 --> 1\nif x<y and y>z<00:00:00.500><c.a> then</c>", "if x<y and y>z then"),
            ("0 --> 1\n<i>x<y</i> <em>too</em>", "x<y too"),
            ("0 --> 1\nnow<br>here<BR />too", "now here too"),
            ("<html>not subtitles</html>", ""),
        ] {
            assert_eq!(words(file, false), expected);
        }
    }

    #[test]
    fn a_line_comes_as_often_as_it_is_said() {
        for (cues, expected) in [
            ("0 1 we<c> came</c>; 1 1.01 we came; 1.01 2 we came|we saw", "we came|we saw"),
            ("0 1 no; 1 1.01 no; 1.01 2 no|no; 2 2.01 no; 2.01 3 no|yes", "no|no|yes"),
            ("0 1 a; 1 2 a|b; 2 3 a|b|c; 3 4 b|c|d", "a|b|c|d"),
            ("0 1 <b>la</b> di; 1 2 la <b>di</b>", "la di"),
            ("0 2 split; 0 2 split", "split"),
            ("0 1 Go!; 1 2 Go!; 9 10 Go!", "Go!|Go!|Go!"),
            ("0 1 a|b; 9 10 b|c", "a|b|b|c"),
        ] {
            let cue =
                |cue: &str| format!("{}\n\n", cue.replacen(' ', "-->", 1).replacen(' ', "\n", 1));
            let file = String::from_iter(cues.split("; ").map(cue)).replace('|', "\n");
            assert_eq!(words(&file, false).replace('\n', "|"), expected, "{cues}");
        }
    }

    #[test]
    fn a_line_can_carry_its_time() {
        let file = "01:05.900 --> 01:07.000\nOne\n\n01:00:02,000 --> 01:00:03,000\nTwo\n";
        assert_eq!(words(file, true), "[1:05] One\n[1:00:02] Two");
        let rows = r#"[{"from": "61.50s", "to": "63.00s", "content": "三"}]"#;
        assert_eq!(words(rows, true), "[1:01] 三");
    }
}
