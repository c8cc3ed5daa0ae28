//! Drawn grids as people type them and programs save them, for all three games.

use serde_json::{Value, json};

use crate::harness::{Reply, Server};

const LIFE: &str = "/life/step?generations=0&format=rows&model=box";
const BOARD: &str = "/boards/preview";
const POSITION: &str = "/boards/solve?mines=2";

/// Sends the lines as a file, as one text and as an array of rows.
fn each_way(server: &Server, path: &str, text: &str) -> [Reply; 3] {
    let field =
        [(LIFE, "grid"), (BOARD, "layout"), (POSITION, "position")].iter().find(|(own, _)| *own == path).unwrap().1;
    let in_field = |value: Value| server.post_loosely(path, &json!({field: value}));
    [server.post_file(path, text), in_field(text.into()), in_field(text.lines().collect())]
}

#[track_caller]
fn assert_reads(server: &Server, path: &str, text: &str, field: &str, expected: &Value) {
    for reply in each_way(server, path, text) {
        assert_eq!(reply.status, 200, "{text:?}: {}", reply.text());
        assert_eq!(reply.json()[field], *expected, "{text:?}");
    }
}

#[test]
fn each_habit_gives_the_same_grid_in_every_game() {
    let server = Server::start();
    let games = [
        (
            LIFE,
            [["1", "0", "0", "0"], ["1", "1", "1", "1"], ["0", "0", "1", "1"]],
            "grid",
            json!(["#...", "####", "..##"]),
        ),
        (
            BOARD,
            [["-1", "1", "0", "0"], ["1", "1", "1", "1"], ["0", "0", "1", "-1"]],
            "layout",
            json!(["*100", "1111", "001*"]),
        ),
        (
            POSITION,
            [["-1", "1", "0", "0"], ["1", "1", "1", "1"], ["0", "0", "1", "10"]],
            "mine_cells",
            json!([[0, 0], [3, 2]]),
        ),
    ];
    for (path, cells, field, expected) in games {
        let write = |before: &str, between: &str, after: &str| -> String {
            let line =
                |(y, row): (usize, &[&str; 4])| before.replace('y', &y.to_string()) + &row.join(between) + after + "\n";
            cells.iter().enumerate().map(line).collect()
        };
        let csv = write("", ",", "");
        for text in [
            write("  ", "  ", ""),
            write("", "\t", ""),
            write("\"", "\",\"", "\""),
            write("", ".0,", ".0"),
            write("", ",0;", ",0"),
            write("", ". ", "."),
            write("", ".000e+00 ", ".000e+00"),
            write("", ",", ","),
            write("[", ", ", "],"),
            csv.replace(",0", ",").replace("\n0", "\n"),
            format!(",,,,\n{},,,,\n", write(",", ",", "")),
            format!(",0,1,2,3\n{}", write("y,", ",", "")),
            format!("   0  1  2  3\n{}", write("y  ", "  ", "")),
            format!("0,1,2,3\n{csv}"),
            format!("|   | 0 | 1 | 2 | 3 |\n|--:|--:|--:|--:|--:|\n{}", write("| y | ", " | ", " |")),
            format!("+--+\n{}", write("| ", " | ", " |\n+--+")),
            format!("Level 12: the corners,,,\n\n# saved today\n{csv}\n"),
            format!("Demo\n3 4\n{csv}0 0\n"),
            format!("4\n3\n{csv}"),
            format!("4x3\n{csv}"),
            format!("[code]\nsep=,\n{csv}[/code]"),
            format!("```csv\n{csv}```"),
        ] {
            assert_reads(&server, path, &text, field, &expected);
        }
        let matrix = json!(cells.map(|row| row.map(|cell| cell.parse::<i8>().unwrap())));
        assert_eq!(server.post_loosely(path, &matrix).json()[field], expected);
    }
}

#[test]
fn a_blank_field_is_a_cell_and_blank_edges_are_a_margin_only_where_they_must_be() {
    let server = Server::start();
    for (text, layout) in [
        ("*\t1\t\n1\t1\t\n\t\t\n1\t1\t\n*\t1\t\n", &["*10", "110", "000", "110", "*10"][..]),
        (",,,\n,*,1,\n,1,1,\n,,,\n", &["*10", "110", "000"]),
        (",,\n,*,\n,,\n", &["111", "1*1", "111"]),
        ("* 0 0\n0 0 0\n", &["*10", "110"]),
        ("1111\n0000\n", &["****", "2332"]),
        ("* *\n* *\n", &["*4*", "*4*"]),
        ("* 2 *\n", &["*2*"]),
        ("2 2\n* .\n. .\n", &["*1", "11"]),
    ] {
        assert_reads(&server, BOARD, text, "layout", &json!(layout));
    }
    assert_reads(&server, LIFE, "0,1,,0\n,,,\n1,,,1\n", "grid", &json!([".#..", "....", "#..#"]));
    assert_reads(&server, POSITION, "x1  \n1111\n  1_\n", "mine_cells", &json!([[0, 0], [3, 2]]));
}

#[test]
fn what_could_be_another_grid_is_refused_with_its_line_and_column() {
    let server = Server::start();
    for (path, text, words) in [
        (LIFE, "-1 1\n1 -1\n", "line 1, column 1"),
        (LIFE, "10,11\n11,10\n", "line 2, column 1"),
        (LIFE, "0 1\n0.5 1\n", "line 2, column 1"),
        (LIFE, "00 01\n01 00\n", "line 1, column 1"),
        (LIFE, "OXO\nOOX\n", r#"\"O\" and \"X\" are both live"#),
        (LIFE, ".0.\n..0\n", r#"\".\" and \"0\" are both dead"#),
        (LIFE, "7 9\n.#.\n..#\n", "line 1, column 1: this size"),
        (LIFE, ".#.\noops, a note\n###\n", "line 2, column 3"),
        (LIFE, "0,1,0\n0,0,1\nthe end\n", "line 3, column 1"),
        (LIFE, "0,missing,0\n0,0,1\n", "line 1, column 3"),
        (LIFE, "0,1\n1;0\n", "line 2, column 1"),
        (BOARD, "2 3 5\n*..\n...\n", "must be 1"),
        (BOARD, "*..\n2 3\n...\n", "line 2"),
        (BOARD, "[[0 0 ... 0]\n [1 0 ... 0]]\n", "line 1, column 7"),
        (POSITION, "1,?\n12,?\n", "line 2, column 1"),
    ] {
        for reply in each_way(&server, path, text) {
            reply.mentions(words).problem(422, "invalid_request");
        }
    }
}

#[test]
fn a_game_id_needs_no_start_and_no_letter() {
    let server = Server::start();
    for (id, start) in [("4x3:u801", json!(null)), ("4x3:801", json!(null)), ("4x3:3,0,801", json!([3, 0]))] {
        crate::assert_has(
            &server.post_file(BOARD, id).json(),
            json!({"layout": ["*100", "1111", "001*"], "start": start}),
        );
    }
}

#[test]
fn a_typeset_minus_sign_is_a_minus() {
    let board = Server::start().post_file("/boards/preview", "−1,1,0\n1,1,0\n").json();
    assert_eq!(board["layout"], json!(["*10", "110"]));
}
