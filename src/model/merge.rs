//! What an unfinished merge leaves in a file.

/// Whether `text` has a whole conflict, as Git marks one in any of its styles.
pub fn has_conflict_markers(text: &str) -> bool {
    let mut lines = text.lines();
    ["<<<<<<<", "=======", ">>>>>>>"].iter().all(|marker| lines.any(|it| it.starts_with(marker)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_all_three_markers_in_order_are_a_conflict() {
        for (text, expected) in [
            ("<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n", true),
            ("<<<<<<< HEAD\r\na\r\n||||||| base\r\n=======\r\n>>>>>>> topic\r\n", true),
            ("Title\n=======\n", false),
            (">>>>>>> a\n=======\n<<<<<<< b\n", false),
            ("see `<<<<<<<`\n=======\n>>>>>>> b\n", false),
        ] {
            assert_eq!(has_conflict_markers(text), expected, "{text}");
        }
    }
}
