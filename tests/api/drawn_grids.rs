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

/// For a text with a heading, which an array of rows cannot have.
#[track_caller]
fn assert_reads_as_text(server: &Server, path: &str, text: &str, field: &str, expected: &Value) {
    let [as_file, in_field, as_rows] = each_way(server, path, text);
    for reply in [as_file, in_field] {
        assert_eq!(reply.status, 200, "{text:?}: {}", reply.text());
        assert_eq!(reply.json()[field], *expected, "{text:?}");
    }
    assert_eq!(as_rows.status, 422, "{text:?}: {}", as_rows.text());
}

#[track_caller]
fn assert_refused(server: &Server, path: &str, text: &str, words: &str) {
    let reply = server.post_file(path, text);
    assert_eq!(reply.status, 422, "{text:?}: {}", reply.text());
    reply.mentions(words).problem(422, "invalid_request");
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
            format!("+--+\n{}", write("| ", " | ", " |\n+--+")),
            format!("[code]\nsep=,\n{csv}[/code]"),
            format!("```csv\n{csv}```"),
            format!("grid = [\n{}]", write("[", ", ", "],")),
            format!("const my_grid = [{}];", write("[", ", ", "],")),
            format!("grid = np.array([{}])", write("[", ", ", "],")),
        ] {
            assert_reads(&server, path, &text, field, &expected);
        }
        for text in [
            format!(",0,1,2,3\n{}", write("y,", ",", "")),
            format!("   0  1  2  3\n{}", write("y  ", "  ", "")),
            format!("0,1,2,3\n{csv}"),
            format!("A,B,C,D\n{csv}"),
            format!("# a,b,c,d\n{csv}"),
            format!(",A,B,C,D,\n{}", write("y,", ",", ",")),
            format!("# w x y z\n{}", write("", " ", "")),
            format!("\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n{}", write("\"y\",", ",", "")),
            format!("\"V1\" \"V2\" \"V3\" \"V4\"\n{}", write("\"y\" ", " ", "")),
            format!("My sheet\n,far left,left,right,far right\n{}", write("y,", ",", "")),
            format!("|   | 0 | 1 | 2 | 3 |\n|--:|--:|--:|--:|--:|\n{}", write("| y | ", " | ", " |")),
            format!("Level 12: the corners,,,\n\n# saved today\n{csv}\n"),
            format!("Demo\n3 4\n{csv}0 0\n"),
            format!("4\n3\n{csv}"),
            format!("4x3\n{csv}"),
        ] {
            assert_reads_as_text(&server, path, &text, field, &expected);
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
        ("* *\n1 1\n", &["*2*", "121"]),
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
        (LIFE, "0 1\n0.5 1\n", "line 2, column 1"),
        (LIFE, "00 01\n01 00\n", "line 1, column 1"),
        (LIFE, "OXO\nOOX\n", r#"\"O\" and \"X\" are both live"#),
        (LIFE, ".0.\n..0\n", r#"\".\" and \"0\" are both dead"#),
        (LIFE, ".#.\noops, a note\n###\n", "line 2, column 3"),
        (LIFE, "0,1,0\n0,0,1\nthe end\n", "line 3, column 1"),
        (LIFE, "0,missing,0\n0,0,1\n", "line 1, column 3"),
        (LIFE, "0,1\n1;0\n", "line 2, column 1"),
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

#[test]
fn a_first_line_is_a_size_only_if_it_is_no_row() {
    let server = Server::start();
    for (text, layout) in [
        ("2 2\n* .\n. .\n", &["*1", "11"][..]),
        ("2 2\n1 0\n0 0\n", &["*1", "11"]),
        ("2 2\n1 0\n0 0\n0 0\n", &["*1", "11"]),
        ("2\n10\n00\n", &["*1", "11"]),
        ("2x2\n* 2\n2 *\n", &["*2", "2*"]),
        ("2 1\n0 0\n", &["00"]),
        ("3 2\n*21\n2*1\n0 0\n", &["*21", "2*1"]),
        ("2\n2\n1\n*.\n..\n", &["*1", "11"]),
        ("3\n111\n1*1\n111\n", &["111", "1*1", "111"]),
        ("3x3\n...\n.*.\n...\n", &["111", "1*1", "111"]),
        ("3 3\n   \n * \n   \n", &["111", "1*1", "111"]),
    ] {
        assert_reads_as_text(&server, BOARD, text, "layout", &json!(layout));
    }
    for (text, layout) in
        [("1\n0\n1\n", &["*", "2", "*"][..]), ("|11|\n|*1|\n", &["11", "*1"]), ("1 1\n* 1\n", &["11", "*1"])]
    {
        assert_reads(&server, BOARD, text, "layout", &json!(layout));
    }
    let eleven = format!("11\n{}", "00000100000\n".repeat(11));
    assert_eq!(server.post_file("/life/step?generations=0&model=plane", eleven).json()["population"], 11);
    assert_refused(&server, "/life/step?model=plane", "11\n010\n010\n", "line 1, column 1: this size");
    assert_refused(&server, LIFE, "7 9\n.#.\n..#\n", "line 1, column 1: this size");
    assert_refused(&server, BOARD, "2 3 5\n*..\n...\n", "must be 1");
    assert_refused(&server, BOARD, "121\n1*1\n111\n", "line 1, column 2: this cell shows 2");
}

#[test]
fn a_size_may_have_another_separator_than_its_rows() {
    let server = Server::start();
    let safe_cells = |text: &str| server.post_file("/boards/solve", text).json()["safe_cells"].clone();
    for separator in ["", " ", ",", "\t"] {
        let joined = |rows: [[&str; 3]; 2]| rows.map(|row| row.join(separator)).join("\n");
        for size in ["3x2", "2x3x1", "3 2", "3 2 1", "3,2"] {
            let board = format!("{size}\n{}", joined([["*", "1", "0"], ["1", "1", "0"]]));
            assert_eq!(server.post_file(BOARD, &board).json()["layout"], json!(["*10", "110"]), "{board}");
            // Without a separator `3x2` is a valid row of a position, as `3 2 1` is with spaces.
            if !matches!((size, separator), ("3x2", "") | ("3 2 1", " ")) {
                let position = format!("{size}\n{}", joined([["1", "1", "?"], ["?", "?", "?"]]));
                assert_eq!(safe_cells(&position), json!([[2, 0], [2, 1]]), "{position}");
            }
        }
    }
    assert_eq!(safe_cells("3,2\n0 x x\n0 0 x\n"), json!([[1, 0], [2, 0], [2, 1]]));
}

#[test]
fn a_title_is_dropped_unless_it_holds_a_row() {
    let server = Server::start();
    for title in ["# Glider", "## Glider", "--- Glider ---", "**Glider**", "1. Glider", "Generation 100", "Board 3x3"] {
        let text = format!("{title}\n.#.\n..#\n###\n");
        assert_reads_as_text(&server, LIFE, &text, "grid", &json!([".#.", "..#", "###"]));
    }
    for title in ["Demo", "Level 12", "Board 2x2", "MINESWEEPER", "Saved 2024-01-05"] {
        assert_reads_as_text(&server, BOARD, &format!("{title}\n*.\n..\n"), "layout", &json!(["*1", "11"]));
    }
    for (path, text) in [
        (BOARD, "*..  level one\n...\n...\n"),
        (BOARD, "top: *..\n...\n..*\n"),
        (BOARD, "*    top\n * \n  *\n"),
        (BOARD, "💣1️⃣ top\n1️⃣1️⃣\n"),
        (POSITION, "??? top\n121\n000\n"),
        (LIFE, "0,1,0,first\n0,0,1\n1,1,1\n"),
        (LIFE, ",x,,first\n,,x\nx,x,x\n"),
        (LIFE, "row one: 0 1 0\n0 0 1\n1 1 1\n"),
        (LIFE, ".O  glider\n..O\nOOO\n"),
        (LIFE, " **  beehive\n*  *\n **\n"),
        (LIFE, ".#.glider\n..#\n###\n"),
    ] {
        assert_refused(&server, path, text, "line 1, column 1: this line has both words and a row");
    }
    for rows in [json!(["abc", ".#.", ".#."]), json!([["a", "b"], [0, 1]]), json!([".#.", "!note", ".#."])] {
        server.post_loosely(LIFE, &json!({"grid": rows})).mentions("/grid/").problem(422, "invalid_request");
    }
}

#[test]
fn an_empty_line_is_a_dead_row_where_dead_cells_may_have_been_trimmed() {
    let server = Server::start();
    for (text, grid) in [
        ("  ***\n\n*    *\n", ["..###.", "......", "#....#"]),
        ("**\n\n**\n", ["##", "..", "##"]),
        ("* *\n\n* *\n", ["#.#", "...", "#.#"]),
        (".#\n\n#.#\n", [".#.", "...", "#.#"]),
        (",x\n\nx,\n", [".#", "..", "#."]),
    ] {
        let reply = server.post_file("/life/step?generations=0&format=rows&model=plane", text);
        assert_eq!(reply.json()["grid"], json!(grid), "{text:?}");
    }
    assert_reads(&server, LIFE, ".#\n\n#.\n", "grid", &json!([".#", "#."]));
}

#[test]
fn a_line_of_hashes_that_may_be_a_comment_or_a_frame_is_refused() {
    let server = Server::start();
    for (text, line) in [
        ("# Glider\n#\n.*.\n..*\n***\n", 2),
        ("# Glider\n#\n.#.\n..#\n###\n", 2),
        ("#####\n#.*.#\n#####\n", 1),
        (".*.\n!*.\n", 2),
    ] {
        assert_refused(&server, "/life/analyze", text, &format!("line {line}, column 1"));
    }
}

#[test]
fn a_title_gives_the_rule_that_it_states() {
    let server = Server::start();
    for title in [
        "#RULE B36/S23",
        "#RULE HighLife",
        "Rule HighLife",
        "Seed\nRule: B36/S23",
        "# rule = 23/36 (HighLife)",
        "Replicator, rule 23/36",
        "Replicator (B36/S23)",
        "Rule: B36/S23,,",
    ] {
        assert_eq!(server.post_file(LIFE, format!("{title}\n.#.\n###\n")).json()["rule"], "B36/S23", "{title}");
    }
    for title in ["Rules are made to be broken", "A rule of thumb", "!It also works in B36/S23"] {
        assert_eq!(server.post_file(LIFE, format!("{title}\n.#.\n###\n")).json()["rule"], "B3/S23", "{title}");
    }
    assert_refused(&server, LIFE, "Rule: B9/S\n.#.\n", "line 1, column 7");
}

#[test]
fn life_106_is_known_with_a_space_and_under_comments() {
    let server = Server::start();
    for top in ["# Life 1.06", "#C a blinker\n#Life 1.06", "// a blinker\n\n# Life 1.06", "!Name: blinker\n#life 1.06"]
    {
        let response = server.post_file("/life/step?generations=0&format=rows", format!("{top}\n4 -1\n4 0\n4 1\n"));
        crate::assert_has(&response.json(), json!({"grid": ["#", "#", "#"], "origin": [4, -1]}));
    }
    assert_eq!(server.post_file(LIFE, "# Life is a game\n.#.\n").json()["grid"], json!([".#."]));
}

#[test]
fn a_known_mine_in_a_position_is_a_flag() {
    let server = Server::start();
    let [flagged, known, starred] =
        ["1F#\n11#\n", "1M#\n11#\n", "1*#\n11#\n"].map(|text| server.post_file("/boards/solve?hint=true", text).json());
    assert_eq!(flagged["mine_cells"], json!([[1, 0]]));
    assert_eq!([&known, &starred], [&flagged; 2]);
}

#[test]
fn what_is_no_grid_is_told_its_cause_and_remedy() {
    let server = Server::start();
    for (path, text, words) in [
        (LIFE, "6 3\n7 4\n-8 5\n", "live_cells, or put #Life 1.06"),
        (LIFE, "x,y\n10,11\n11,10\n", "live_cells"),
        (LIFE, "[(7, 3), (7, 4)]", "live_cells"),
        (LIFE, "[[7, 3], [7, 4]]", "live_cells"),
        (BOARD, "12 13\n14 15\n", "mine_positions"),
        (LIFE, "glider\n", "no row of cells"),
        (LIFE, "https://example.com/glider.rle\n", "not its name or address"),
        (LIFE, "dead live\nlive dead\n", "live are # *"),
        (BOARD, "1 4\n.*..\n2 2\n*.\n..\n", "line 3, column 1: this line is a size"),
        (BOARD, "2\n*.\n..\n2\n.*\n..\n", "line 4, column 1: this line is a size"),
        (BOARD, "Level one\n*..\nLevel two\n..*\n", "holds one grid"),
    ] {
        assert_refused(&server, path, text, words);
    }
    for file in [&b"\x89PNG\r\n\x1a\n\0\0"[..], b"PK\x03\x04\x14\0\0\0xl/workbook.xml"] {
        server.post_file(BOARD, file).blames(&["/layout"]).mentions("saved as CSV");
    }
}
