//! What stands in one cell, as one byte.

/// An ASCII character stands for itself, and a number from 0 to 9 for its digit. The rest are named below.
pub type Symbol = u8;

pub const BLANK: Symbol = b' ';
pub const MINUS_ONE: Symbol = 128;
pub const TEN: Symbol = 129;
pub const ELEVEN: Symbol = 130;
pub const TRUE: Symbol = 131;
pub const FALSE: Symbol = 132;
pub const BLACK_SQUARE: Symbol = 133;
pub const WHITE_SQUARE: Symbol = 134;
pub const FULL_BLOCK: Symbol = 135;
pub const LIGHT_SHADE: Symbol = 136;
/// Any whole number from 12 to 255. [`whole_byte`] tells which.
pub const LARGE_NUMBER: Symbol = 137;
/// Anything else. No game has it.
pub const UNKNOWN: Symbol = 255;

/// Longer than any number that numpy prints.
const LONGEST_NUMBER: usize = 32;

/// Whitespace, and the characters of no width that editors leave behind.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{200b}' || character == '\u{feff}'
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// Nothing but spaces and empty fields.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(|character| is_space(character) || ",;\"".contains(character))
}

/// Plain digits, with no zero in front.
pub fn whole_number(word: &str) -> Option<usize> {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_digit()) && (word == "0" || !word.starts_with('0'));
    word.parse().ok().filter(|_| is_plain)
}

pub fn of_character(character: char) -> Symbol {
    match character {
        '■' => BLACK_SQUARE,
        '□' => WHITE_SQUARE,
        '█' => FULL_BLOCK,
        '░' => LIGHT_SHADE,
        _ if is_space(character) => BLANK,
        _ if character.is_ascii() => character as u8,
        _ => UNKNOWN,
    }
}

/// A field is one cell, whatever its length.
pub fn of_field(field: &str) -> Symbol {
    let field = unquoted(field);
    let mut characters = field.chars();
    match (characters.next(), characters.next()) {
        (None, _) => BLANK,
        (Some(only), None) => of_character(only),
        _ if field.eq_ignore_ascii_case("true") => TRUE,
        _ if field.eq_ignore_ascii_case("false") => FALSE,
        // Word processors and typeset pages write a true minus sign.
        (Some('−'), Some('1')) if characters.next().is_none() => MINUS_ONE,
        _ => number_in(field).map_or(UNKNOWN, of_number),
    }
}

/// The number of a field, if it is one from 0 to 255.
pub fn whole_byte(field: &str) -> Option<u8> {
    number_in(unquoted(field)).filter(|&number| f64::from(number as u8) == number).map(|number| number as u8)
}

fn unquoted(field: &str) -> &str {
    let field = trim(field);
    ['"', '\''].into_iter().find_map(|quote| field.strip_prefix(quote)?.strip_suffix(quote)).map_or(field, trim)
}

fn number_in(field: &str) -> Option<f64> {
    let digits = field.strip_prefix(['-', '+']).unwrap_or(field).as_bytes();
    // `01` is two cells that lack their separator, and `1,` a cell with the wrong one.
    let is_two_cells = matches!(digits, [b'0', b'0'..=b'9', ..]) || field.ends_with(',');
    if is_two_cells || field.len() > LONGEST_NUMBER || !digits.first()?.is_ascii_digit() {
        return None;
    }
    field.parse().or_else(|_| field.replace(',', ".").parse()).ok()
}

fn of_number(number: f64) -> Symbol {
    match number {
        _ if number.fract() != 0.0 => UNKNOWN,
        -1.0 => MINUS_ONE,
        0.0..=9.0 => b'0' + number as u8,
        10.0 => TEN,
        11.0 => ELEVEN,
        12.0..=255.0 => LARGE_NUMBER,
        _ => UNKNOWN,
    }
}

#[derive(Clone)]
pub struct SymbolSet([bool; 256]);

impl Default for SymbolSet {
    fn default() -> Self {
        Self([false; 256])
    }
}

impl SymbolSet {
    pub fn add(&mut self, symbols: &[Symbol]) {
        for &symbol in symbols {
            self.0[usize::from(symbol)] = true;
        }
    }

    #[inline]
    pub fn has(&self, symbol: Symbol) -> bool {
        self.0[usize::from(symbol)]
    }

    pub fn has_any(&self, symbols: &[Symbol]) -> bool {
        symbols.iter().any(|&symbol| self.has(symbol))
    }

    /// Blanks aside.
    pub fn has_only(&self, symbols: &[Symbol]) -> bool {
        (0..=Symbol::MAX).all(|symbol| !self.has(symbol) || symbol == BLANK || symbols.contains(&symbol))
    }
}

impl From<&[Symbol]> for SymbolSet {
    fn from(symbols: &[Symbol]) -> Self {
        let mut set = Self::default();
        set.add(symbols);
        set
    }
}
