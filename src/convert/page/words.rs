//! Measures of text that hold in scripts with and without spaces between their words.

fn is_cjk(character: char) -> bool {
    matches!(character,
        '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}')
}

/// How much a text says, in Latin letters. A CJK character says about as much as three.
pub fn length(text: &str) -> usize {
    text.chars().filter(|it| !it.is_whitespace()).map(|it| if is_cjk(it) { 3 } else { 1 }).sum()
}

/// The byte offset of each word. Each CJK character is one.
pub fn starts(text: &str) -> impl Iterator<Item = usize> {
    let mut in_word = false;
    text.char_indices().filter_map(move |(offset, character)| {
        let starts = is_cjk(character) || !(in_word || character.is_whitespace());
        in_word = !is_cjk(character) && !character.is_whitespace();
        starts.then_some(offset)
    })
}

/// Letters and digits alone, in lower case, to compare texts whatever their punctuation.
pub fn letters(text: &str) -> String {
    text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
