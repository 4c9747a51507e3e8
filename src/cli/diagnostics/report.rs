//! One diagnostic, drawn by miette.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::excerpt::Excerpt;
use super::prose;
use crate::model::diagnostic::Diagnostic;

/// Prose is hard to read past this many columns, however wide the terminal is.
const WIDEST: usize = 100;

/// The columns that miette's gutter and `help:` take.
const MARGIN: usize = 9;

/// What the stream can show. Both are told, so that miette has no reason to ask the environment.
#[derive(Debug, Clone, Copy)]
pub struct Appearance {
    pub colour: bool,
    /// `None` off a terminal, where a sentence stays on one line for `grep` to find.
    pub width: Option<usize>,
}

pub fn render(diagnostic: &Diagnostic, appearance: Appearance) -> String {
    let report = MietteReport::new(diagnostic, appearance.width);
    let theme = if appearance.colour {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
    let mut text = String::new();
    match handler.render_report(&mut text, &report) {
        Ok(()) => text.trim_end().to_owned(),
        Err(fmt::Error) => format!("{}\n{}\nhelp: {}", report.code, report.message, report.help),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct MietteReport {
    code: &'static str,
    message: String,
    help: String,
    excerpt: Option<Excerpt>,
}

impl MietteReport {
    fn new(diagnostic: &Diagnostic, width: Option<usize>) -> Self {
        let room = width.map(|width| width.clamp(40, WIDEST) - MARGIN);
        let source = diagnostic.source.as_ref();
        let excerpt = source
            .filter(|source| !source.text.is_empty() && !diagnostic.labels.is_empty())
            .map(|source| Excerpt::new(source, &diagnostic.labels, room.unwrap_or(WIDEST)));

        let mut lines = vec![prose::wrap(&diagnostic.message, room)];
        let unnamed = source.filter(|source| !diagnostic.message.contains(&*source.name));
        if excerpt.is_none()
            && let Some(source) = unnamed
        {
            lines.push(format!("in {}", prose::line(&source.name)));
        }
        let detail = diagnostic.detail.iter().flat_map(|detail| detail.lines());
        lines.extend(detail.map(|line| format!("  {}", prose::line(line))));
        Self {
            code: diagnostic.code.name,
            message: lines.join("\n"),
            help: prose::wrap(&diagnostic.help, room),
            excerpt,
        }
    }
}

impl miette::Diagnostic for MietteReport {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.code))
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        (!self.help.is_empty()).then(|| Box::new(&self.help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.excerpt.as_ref().map(|excerpt| excerpt as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.as_ref()?.labels()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::codes;
    use crate::model::diagnostic::SourceFile;

    const PLAIN: Appearance = Appearance { colour: false, width: None };

    fn about(text: &str) -> Diagnostic {
        Diagnostic::new(&codes::PROFILE_AMBIGUOUS, "what", "next")
            .in_source(&SourceFile::new("reach.yaml", text))
    }

    #[test]
    fn only_the_labelled_lines_are_shown_at_their_true_places() {
        let diagnostic =
            about("# 网\r\n网: a\r\nb: c\r\n").label(12..13, "one").label(15..16, "two");
        let expected = "\
reach::profile::ambiguous

  × what
   ╭─[reach.yaml:2:4]
 2 │ 网: a
   ·     ┬
   ·     ╰── one
 3 │ b: c
   · ┬
   · ╰── two
   ╰────
  help: next";
        assert_eq!(render(&diagnostic, PLAIN), expected);
    }

    #[test]
    fn a_long_line_is_cut_to_what_surrounds_each_label() {
        let filler = "x".repeat(50_000);
        let diagnostic = about(&format!("{filler}first{filler}second{filler}"))
            .label(50_000..50_005, "one")
            .label(100_005..100_011, "two");
        let text = render(&diagnostic, PLAIN);
        assert!(text.contains("reach.yaml:1:50001"), "{text}");
        assert!(text.contains("xfirstx") && text.contains("xsecondx"), "{text}");
        assert!(text.lines().all(|line| line.chars().count() < 120), "{text}");
    }

    #[test]
    fn a_file_without_text_is_named_and_detail_keeps_its_lines() {
        let text = render(&about("").label(0..0, "nowhere").detail("one\n\x1b[31mtwo"), PLAIN);
        let expected = "  × what\n  │ in reach.yaml\n  │   one\n  │   ␛[31mtwo\n  help: next";
        assert!(text.ends_with(expected), "{text}");
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        #[test]
        fn every_label_is_drawn_and_no_control_character_gets_through(
            text in "[a网\t\r\n\x1b ]{1,40}x{0,90}[a网\n]{0,9}",
            spans in prop::collection::vec((0..200usize, 0..200usize), 1..4),
        ) {
            let label = |diagnostic: Diagnostic, &(start, end)| diagnostic.label(start..end, "LABEL");
            let diagnostic = spans.iter().fold(about(&text), label);
            let shown = render(&diagnostic, Appearance { colour: false, width: Some(40) });
            prop_assert_eq!(shown.matches("LABEL").count(), spans.len(), "{}", shown);
            prop_assert!(!shown.contains(['\x1b', '\r']), "{}", shown);
        }
    }
}
