//! A PDF as Markdown.
//!
//! anydoc reads PDFs with the same crate, but refuses all of one that has a single scanned page.

use std::collections::HashMap;

use pdf_inspector::{
    PdfError, extract_pages_markdown_mem, extract_text_in_regions_mem, process_pdf_mem,
};
use regex::Regex;

use crate::convert::error::{ConvertError, Textless, excerpt};

/// The largest page that the format allows, in points.
const WHOLE_PAGE: [f32; 4] = [0.0, 0.0, 14_400.0, 14_400.0];

/// The text, and a note on the pages that it lacks or that are doubtful.
pub fn markdown(bytes: &[u8]) -> Result<(String, Option<String>), ConvertError> {
    let whole = process_pdf_mem(bytes).map_err(unreadable)?;
    if whole.page_count == 0 {
        return Err(unreadable(PdfError::InvalidStructure));
    }
    let mut notes = Vec::new();
    let (text, lacking) = match whole.markdown.filter(|text| !text.trim().is_empty()) {
        Some(text) if whole.pages_needing_ocr.is_empty() => (text, Vec::new()),
        // The first pass only samples, and takes a page with much of a picture for a scan.
        Some(text) => {
            (text, extract_pages_markdown_mem(bytes, None).map_err(unreadable)?.pages_needing_ocr)
        }
        None => page_by_page(bytes, &mut notes).map_err(unreadable)?,
    };
    if text.is_empty() {
        let reason = "this is a scanned PDF, or one whose pages hold no text".into();
        return Err(ConvertError::Textless { kind: Textless::Scan, reason });
    }
    if !lacking.is_empty() {
        let (pages, are) = if lacking.len() == 1 { ("Page", "is") } else { ("Pages", "are") };
        notes.push(format!(
            "{pages} {} of {} {are} scanned or without readable text, and may be missing below.",
            ranges(&lacking),
            whole.page_count
        ));
    }
    if whole.has_encoding_issues {
        notes
            .push("Some of this PDF's fonts could not be decoded, so parts may be garbled.".into());
    }
    Ok((text, (!notes.is_empty()).then(|| notes.join(" "))))
}

/// What text there is in a PDF that is mostly pictures, and the numbers of the pages with none.
///
/// A scanner often hides the words that it recognised behind each picture.
fn page_by_page(bytes: &[u8], notes: &mut Vec<String>) -> Result<(String, Vec<u32>), PdfError> {
    let pages = extract_pages_markdown_mem(bytes, None)?.pages;
    let pictures = pages.iter().filter(|page| page.needs_ocr);
    let pictures = Vec::from_iter(pictures.map(|page| (page.page, vec![WHOLE_PAGE])));
    // The crate gives each picture as text, too.
    let picture = Regex::new(r"\[Image: [^\]]*\]").expect("a fixed pattern is valid");
    let mut hidden: HashMap<u32, String> = HashMap::new();
    for found in extract_text_in_regions_mem(bytes, &pictures)? {
        for region in found.regions.iter().filter(|region| !region.needs_ocr) {
            let words = picture.replace_all(&region.text, "");
            if !words.trim().is_empty() {
                hidden.insert(found.page, words.into_owned());
            }
        }
    }
    if !hidden.is_empty() {
        let note = "This PDF's pages are pictures. Their text is what the file holds beside them, \
            and may have a scanner's mistakes or lack what the pictures show.";
        notes.push(note.into());
    }
    let (mut texts, mut lacking) = (Vec::new(), Vec::new());
    for page in &pages {
        match hidden.get(&page.page).unwrap_or(&page.markdown).trim() {
            "" => lacking.push(page.page + 1),
            text => texts.push(text),
        }
    }
    Ok((texts.join("\n\n"), lacking))
}

fn unreadable(error: PdfError) -> ConvertError {
    let reason = match error {
        PdfError::Encrypted => "this is a PDF that needs a password".into(),
        other => format!("this is a damaged PDF: {}", excerpt(&other.to_string())),
    };
    ConvertError::Textless { kind: Textless::File, reason }
}

/// `2, 5-7` from ascending numbers.
fn ranges(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|before, after| before + 1 == *after).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    Vec::from_iter(runs).join(", ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighbouring_pages_make_a_range() {
        assert_eq!(super::ranges(&[2, 5, 6, 7, 12, 13]), "2, 5-7, 12-13");
    }
}
