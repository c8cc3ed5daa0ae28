//! Writes random grids in random mixes of habits, and reads them back, whole and damaged.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

/// Like a position: 0 is the empty cell, and -1 takes two characters.
const NOTATION: Notation = Notation {
    kinds: &[b"012", b"#", &[symbols::MINUS_ONE]],
    expected: "",
    has_empty_symbol: |symbols| symbols.has(b'0'),
    spaces_are_cells: |rows| !are_aligned(rows),
    is_trimmed: None,
    is_comment: |_| false,
    counts_agree: |_, _| true,
    longest_counting_row: 2,
};

/// Like a Life picture, whose rows may lack their last empty cells.
const TRIMMABLE: Notation =
    Notation { spaces_are_cells: |rows| !is_full(rows), is_trimmed: Some(|_| false), ..NOTATION };

#[derive(Clone, Copy, Debug, PartialEq)]
enum Labels {
    None,
    Numbers,
    Letters,
    /// `V1` and so on, as R names columns.
    Numbered,
    Words,
}

impl Labels {
    fn of_column(self, x: usize) -> String {
        match self {
            Self::None | Self::Numbers => x.to_string(),
            Self::Letters => char::from(b'A' + x as u8).into(),
            Self::Numbered => format!("V{}", x + 1),
            Self::Words => format!("column_{x}"),
        }
    }
}

#[derive(Clone, Debug)]
struct Habits {
    separator: &'static str,
    /// What follows a whole number.
    decimals: &'static str,
    quote: &'static str,
    leaves_zeros_blank: bool,
    margin: usize,
    wrapping: [&'static str; 2],
    title: &'static str,
    has_size: bool,
    header: Labels,
    has_index: bool,
    /// The line above and below the rows of a frame.
    border: &'static str,
    fence: [&'static str; 2],
    line_end: &'static str,
}

prop_compose! {
    fn any_habits()(
        separator in select(&["", " ", "  ", ",", ", ", ";", "\t", " | "][..]),
        decimals in select(&["", "", ".", ".0", ",0", ".00e+00"][..]),
        quote in select(&["", "", "\""][..]),
        wrapping in select(&[["", ""], ["", ""], ["|", "|"], ["[", "]"]][..]),
        title in select(&["", "Level 3, the last\n", "# saved by a script\n\nSecond try\n"][..]),
        fence in select(&[["", ""], ["```text\n", "```"], ["[code]", "[/code]"]][..]),
        line_end in select(&["\n", "\r\n", "\r", "\n\n"][..]),
        header in select(&[Labels::None, Labels::None, Labels::Numbers, Labels::Letters, Labels::Numbered, Labels::Words][..]),
        border in select(&["", "+--------+\n", "----------\n"][..]),
        (leaves_zeros_blank, margin, has_size, has_index) in (any::<bool>(), 0..3usize, any::<bool>(), any::<bool>()),
    ) -> Habits {
        let has_fields = separator.contains([',', ';', '\t']);
        let wrapping = if separator.is_empty() && wrapping[0] == "[" { ["", ""] } else { wrapping };
        let header = if separator.is_empty() || wrapping[0] == "[" { Labels::None } else { header };
        let has_header = header != Labels::None;
        // Between spaces, only their alignment shows that names stand over an index.
        let has_index = has_index && has_header && (header == Labels::Numbers || !separator.trim_matches(' ').is_empty());
        let is_a_sheet = has_fields && wrapping[0].is_empty();
        Habits {
            separator,
            decimals: if separator.is_empty() || (decimals == ",0" && !separator.contains([';', '\t', '|'])) { "" } else { decimals },
            quote: if has_fields { quote } else { "" },
            leaves_zeros_blank: leaves_zeros_blank && is_a_sheet,
            margin: if is_a_sheet && !has_header { margin } else { 0 },
            border: if wrapping[0] == "|" { border } else { "" },
            wrapping, title, has_size, header, has_index, fence, line_end,
        }
    }
}

type Cells = Vec<Vec<&'static str>>;

/// Two corners are fixed, so that blank zeros never make a margin, and the first row is never a header.
fn any_cells() -> impl Strategy<Value = Cells> {
    let row = |width| prop::collection::vec(select(&["0", "0", "1", "2", "#", "-1"][..]), width);
    (4..9usize).prop_flat_map(move |width| prop::collection::vec(row(width), 3..6)).prop_map(|mut cells| {
        cells[0][0] = "#";
        *cells.last_mut().unwrap().last_mut().unwrap() = "0";
        cells
    })
}

fn suited(cells: Cells, habits: &Habits) -> Cells {
    let suit = |cell| if habits.separator.is_empty() && cell == "-1" { "#" } else { cell };
    cells.into_iter().map(|row| row.into_iter().map(suit).collect()).collect()
}

fn write(cells: &Cells, habits: &Habits) -> String {
    write_with_remark(cells, habits, 0, ["", ""])
}

/// The remark's two parts stand before and after the row at `remark_y`.
fn write_with_remark(cells: &Cells, habits: &Habits, remark_y: usize, remark: [&str; 2]) -> String {
    let Habits { separator, decimals, quote, margin, wrapping: [before, after], .. } = habits;
    let [width, height] = [cells[0].len(), cells.len()];
    let line = |fields: Vec<String>| format!("{before}{}{after}\n", fields.join(separator));
    let mut text = format!("{}{}", habits.fence[0], habits.title);
    if habits.has_size {
        text += &format!("{height} {width}\n");
    }
    text += habits.border;
    if habits.header != Labels::None {
        let labels = (0..width).map(|x| format!("{quote}{}{quote}", habits.header.of_column(x)));
        text += &line(habits.has_index.then(String::new).into_iter().chain(labels).collect());
    }
    text += &line(vec![String::new(); width + margin]).repeat(*margin);
    for (y, row) in cells.iter().enumerate() {
        let mut fields = vec![String::new(); *margin];
        fields.extend(habits.has_index.then(|| y.to_string()));
        for (x, &cell) in row.iter().enumerate() {
            let is_last = [x + 1, y + 1] == [width, height];
            fields.push(match cell {
                "0" if habits.leaves_zeros_blank && !is_last => String::new(),
                "0" | "1" | "2" | "-1" => format!("{quote}{cell}{decimals}{quote}"),
                _ => format!("{quote}{cell}{quote}"),
            });
        }
        let [label, note] = if y == remark_y { remark } else { ["", ""] };
        text += &format!("{label}{}{note}\n", line(fields).trim_end_matches('\n'));
    }
    (text + habits.border + habits.fence[1]).replace('\n', habits.line_end)
}

fn read(text: &str) -> Result<Cells, Mistake> {
    read_as(text, &NOTATION)
}

/// Short rows are padded if the notation allows them.
fn read_as(text: &str, notation: &Notation) -> Result<Cells, Mistake> {
    let budget = &mut Budget::ample();
    let text = GridText { text: text.into(), is_array: false };
    let grid = Grid::read(&text, notation, budget).map_err(|error| match error {
        GridError::Mistakes(mistakes) => mistakes[0].clone(),
        GridError::Budget(error) => panic!("{error}"),
    })?;
    let name = |&symbol: &Symbol| match symbol {
        b'0' | BLANK => "0",
        b'1' => "1",
        b'2' => "2",
        b'#' => "#",
        _ => "-1",
    };
    let mut cells = Vec::new();
    let ragged = grid.visit_rows(&grid.area, budget, |_, row, _| {
        cells.push(row.iter().map(name).chain(std::iter::repeat("0")).take(grid.size()[0]).collect());
        Ok(())
    });
    ragged.unwrap().filter(|_| notation.is_trimmed.is_none()).map_or(Ok(cells), Err)
}

proptest! {
    #![proptest_config(crate::seeded(4000))]

    #[test]
    fn any_mix_of_habits_reads_back(cells in any_cells(), habits in any_habits()) {
        let cells = suited(cells, &habits);
        let text = write(&cells, &habits);
        prop_assert_eq!(read(&text), Ok(cells), "{}", text);
    }

    #[test]
    fn a_row_with_a_remark_beside_it_never_vanishes(
        cells in any_cells(),
        habits in any_habits(),
        y in select(&[0, 0, 0, 1, 2][..]),
        remark in select(&[["", "  level one"], ["", " # the top"], ["", "// first"], ["", "\t(start)"], ["", ",note"], ["top: ", ""], ["grid = ", ""], ["first row ", " <- here"]][..]),
    ) {
        let cells = suited(cells, &habits);
        let text = write_with_remark(&cells, &habits, y, remark);
        if let Ok(read) = read(&text) {
            prop_assert_eq!(read, cells, "{}", text);
        }
    }

    #[test]
    fn trimmed_rows_read_back_and_are_refused_with_a_remark(
        rows in prop::collection::vec(prop_oneof!["0{6}", "[0#]{6}"], 1..6),
        top in "[0#]{1,5}",
        empty in select(&["0", " "][..]),
        title in select(&["", "Two ships\n", "# saved by a script\n\n"][..]),
    ) {
        // The last row fixes the width, and the first is shorter.
        let rows = [vec![format!("{:0<6}", top + "#")], rows, vec!["#0000##".into()]].concat();
        let cells: Cells = rows.iter().map(|row| format!("{row:0<7}").chars().map(|cell| if cell == '#' { "#" } else { "0" }).collect()).collect();
        let lines: Vec<_> = rows.iter().map(|row| row.trim_end_matches('0').replace('0', empty)).collect();
        let text = format!("{title}{}\n", lines.join("\n"));
        prop_assert_eq!(read_as(&text, &TRIMMABLE), Ok(cells), "{}", text);
        let remarked = format!("{title}{}  the top\n{}\n", lines[0], lines[1..].join("\n"));
        prop_assert!(read_as(&remarked, &TRIMMABLE).is_err(), "{}", remarked);
    }

    #[test]
    fn a_damaged_grid_is_the_same_or_as_the_damage_drew_it_or_refused(
        cells in any_cells(),
        habits in any_habits(),
        [column, row] in any::<[Index; 2]>(),
        damage in select(&["q", "7", "12", "0.5", "oops", "n/a", "1 1", "1,1", "1;1", "##", "\"", "|", "]", "\n", "\noops\n", "lost", "1"][..]),
    ) {
        let whole = suited(cells, &habits);
        let [x, y] = [column.index(whole[0].len() - 2) + 1, row.index(whole.len())];
        let mut damaged = whole.clone();
        if damage == "lost" {
            damaged[y].remove(x);
        } else {
            damaged[y][x] = damage;
        }
        let text = write(&damaged, &habits);
        // Between brackets a line break is only a blank.
        damaged[y].iter_mut().filter(|cell| **cell == "\n").for_each(|cell| *cell = "0");
        // Two cells in place of one push a last blank field out, where it is only a trailing separator.
        if ["1,1", "1;1"].contains(&damage) && habits.leaves_zeros_blank && damaged[y].last() == Some(&"0") {
            damaged[y].splice(x..=x, ["1", "1"]);
            damaged[y].pop();
        }
        match read(&text) {
            Ok(cells) => prop_assert!(cells == whole || cells == damaged, "{cells:?} from {text}"),
            Err(mistake) => {
                let line = crate::engines::text::lines(&text).nth(mistake.position.line - 1);
                prop_assert!(line.is_some_and(|line| mistake.position.column <= line.chars().count() + 1), "{mistake} in {text}");
            }
        }
    }
}
