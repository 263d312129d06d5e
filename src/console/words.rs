//! Cuts text into commands and words, and quotes a word so that it comes back the same.

use std::borrow::Cow;
use std::ops::Range;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 32_768;

const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

/// One command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Its name, then its arguments.
    pub words: Vec<String>,
    /// The line that it starts on, from 1.
    pub line: usize,
}

/// Text that cannot be cut into words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct SyntaxError {
    /// What is wrong.
    pub problem: String,
    /// The line that it is on, from 1.
    pub line: usize,
}

#[derive(Debug)]
pub(super) enum Token {
    Word(String),
    /// A quoted word that the text ends in the middle of.
    Unclosed(String),
    Mistake(String),
    Comment,
    /// A `;` or a line end.
    End,
}

/// Each token of the text, with the bytes that it covers.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| c != '\n' && is_space(c));
        let start = text.len() - rest.len();
        let (token, length) = first_token(rest)?;
        rest = &rest[length..];
        Some((token, start..start + length))
    })
}

fn first_token(text: &str) -> Option<(Token, usize)> {
    let bare = || text.find(ends_word).unwrap_or(text.len());
    Some(match text.chars().next()? {
        ';' | '\n' => (Token::End, 1),
        '#' => (Token::Comment, text.find('\n').unwrap_or(text.len())),
        mark @ ('"' | '\'') => quoted_word(text, mark),
        mark if CURLY_QUOTES.contains(&mark) => (
            Token::Mistake(format!("{mark} is a curly quote: write a straight \" or ' instead")),
            bare(),
        ),
        _ => (Token::Word(text[..bare()].into()), bare()),
    })
}

fn quoted_word(text: &str, mark: char) -> (Token, usize) {
    let (mut word, mut rest) = (String::new(), &text[1..]);
    while let Some((part, after)) = rest.split_once(mark) {
        word.push_str(part);
        let length = text.len() - after.len();
        match after.chars().next() {
            Some(next) if next == mark => word.push(mark),
            Some(next) if !ends_word(next) => {
                let problem = format!(
                    "text follows a closing {mark}: add a space, or double the {mark} to keep it"
                );
                return (Token::Mistake(problem), length);
            }
            _ => return (Token::Word(word), length),
        }
        rest = &after[1..];
    }
    (Token::Unclosed(word + rest), text.len())
}

/// Joining files leaves byte-order marks in the middle of text, and web pages have zero-width spaces.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}')
}

fn ends_word(character: char) -> bool {
    character == ';' || is_space(character)
}

/// The commands in some text. The list ends at the first mistake.
///
/// Commands end at `;` or a line end. At the start of a word, `#` begins a comment, and `'` or `"`
/// a quoted word, in which a doubled quote is one quote. A backslash is an ordinary character.
pub fn statements(text: &str) -> Vec<Result<Statement, SyntaxError>> {
    Statements::new(text.into(), 1).map(|written| Ok(written?.statement)).collect()
}

/// Like [`statements`], with the bytes that each covers, for a program that edits a script.
pub fn statement_spans(text: &str) -> Vec<Result<(Statement, Range<usize>), SyntaxError>> {
    let span = |Written { statement, bytes, .. }| (statement, bytes);
    Statements::new(text.into(), 1).map(|written| written.map(span)).collect()
}

/// A statement, and how it was written.
pub(super) struct Written {
    pub statement: Statement,
    bytes: Range<usize>,
    /// A comment after it that looks like an argument, as in `seed #42`.
    pub doubtful_comment: Option<String>,
}

/// Reads commands one at a time. Cut into words all at once, a text takes a hundred times its size.
pub(super) struct Statements {
    text: String,
    /// The byte and the line that come next.
    at: usize,
    line: usize,
    overlong_line: Option<usize>,
}

impl Statements {
    pub fn new(text: String, line: usize) -> Self {
        let overlong = text.lines().position(|line| line.len() > MAX_LINE);
        Self { text, at: 0, line, overlong_line: overlong.map(|index| line + index) }
    }

    fn read(&mut self) -> Result<Option<Written>, SyntaxError> {
        if let Some(line) = self.overlong_line.take() {
            let problem = format!("a line may be up to {MAX_LINE} bytes long");
            return Err(SyntaxError { problem, line });
        }
        let (start, mut found) = (self.at, None);
        let rest = &self.text[start..];
        for (token, bytes) in tokens(rest) {
            let (line, source) = (self.line, &rest[bytes.clone()]);
            (self.at, self.line) = (start + bytes.end, line + source.matches('\n').count());
            match token {
                Token::Word(word) => {
                    let written = found.get_or_insert(Written {
                        statement: Statement { words: Vec::new(), line },
                        bytes: start + bytes.start..self.at,
                        doubtful_comment: None,
                    });
                    written.statement.words.push(word);
                    written.bytes.end = self.at;
                }
                Token::End if found.is_some() => break,
                Token::End => {}
                Token::Comment => {
                    let first_word = source.split(ends_word).next().filter(|word| word.len() > 1);
                    if let Some(written) = &mut found {
                        written.doubtful_comment = first_word.map(excerpt);
                    }
                }
                Token::Mistake(problem) if line == self.line => {
                    return Err(SyntaxError { problem, line });
                }
                Token::Mistake(_) | Token::Unclosed(_) => {
                    let problem = format!("this {} is never closed", &source[..1]);
                    return Err(SyntaxError { problem, line });
                }
            }
        }
        Ok(found)
    }
}

impl Iterator for Statements {
    type Item = Result<Written, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.at = self.text.len()).transpose()
    }
}

/// The word as it must be written to be read back as one word, unchanged.
pub fn quote(word: &str) -> Cow<'_, str> {
    match first_token(word) {
        Some((Token::Word(read), _)) if read == word && !word.contains(['"', '\'', '#']) => {
            word.into()
        }
        _ => format!("\"{}\"", word.replace('"', "\"\"")).into(),
    }
}

/// A name or keyword in the one spelling that tables use.
pub(super) fn keyword(word: &str) -> String {
    word.to_lowercase().replace("color", "colour").replace("gray", "grey")
}

/// A question that offers the choice nearest to a mistyped word, if any is near.
pub(super) fn suggest<'a>(
    word: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let word = keyword(&excerpt(word));
    let begun = |choice: &str| word.len() > 2 && choice.starts_with(&word);
    let distance = |choice| if begun(choice) { 1 } else { strsim::osa_distance(&word, choice) };
    let (distance, nearest) = choices.into_iter().map(|choice| (distance(choice), choice)).min()?;
    (distance <= 1 + word.len() / 5).then(|| format!("did you mean `{nearest}`?"))
}

/// Enough of a word to know it by, with nothing in it that a terminal would act on.
pub(super) fn excerpt(word: &str) -> String {
    let mut shown: String =
        word.chars().take(60).map(|c| if c.is_control() { '?' } else { c }).collect();
    shown.extend(word.chars().nth(60).map(|_| '…'));
    shown
}
