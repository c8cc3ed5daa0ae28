//! Pictures whose dead cells are blank, and grids as spreadsheets and numeric tools save them.

use serde_json::json;

use crate::harness::Server;

/// Checks a text with both usual line ends, and as a list of rows. `expected` has `/` between rows.
#[track_caller]
fn assert_reads(server: &Server, text: &str, expected: &str) {
    let expected = json!(expected.split('/').collect::<Vec<_>>());
    for grid in [json!(text), json!(text.replace('\n', "\r\n")), json!(text.lines().collect::<Vec<_>>())] {
        let request = json!({"grid": grid, "generations": 0, "model": "box", "format": "rows"});
        assert_eq!(server.post("/life/step", &request).json()["grid"], expected, "{grid}");
    }
}

#[test]
fn with_no_dead_sign_the_spaces_are_the_dead_cells() {
    let server = Server::start();
    for (text, expected) in [
        (" OO\nO  O\n OO", ".##./#..#/.##."),
        (" # \n#  \n  #\n", ".#./#../..#"),
        ("###\n#\n", "###/#.."),
        ("#  \n \n#", "#../.../#.."),
        (" ##\n##", ".##/##."),
        ("## ##\n## ##", "##.##/##.##"),
        ("# # \n # #", "#.#./.#.#"),
        ("\u{a0}█\n█\u{a0}", ".#/#."),
        ("\t #\n\t#\n\t  #", ".#./#../..#"),
        (" # \n # \n # ", ".#./.#./.#."),
        ("   \n###\n   ", ".../###/..."),
        ("    \n ## \n ## \n    ", "..../.##./.##./...."),
        ("\" #\"\n\"# \"", ".#/#."),
    ] {
        assert_reads(&server, text, expected);
    }
}

#[test]
fn a_full_grid_stays_full_and_a_dead_sign_makes_blanks_mere_gaps() {
    let server = Server::start();
    for (text, expected) in [
        ("@ @ \n@ @", "##/##"),
        (" # #\n # #\n", "##/##"),
        (" #\n #\n", "#/#"),
        ("@ \n@ \n", "#/#"),
        (" # # #\n", "###"),
        ("\tOO\n\tOO", "##/##"),
        ("1, 1\n1, 1", "##/##"),
        ("1\t1\n1\t1", "##/##"),
        ("  # #\n#   .", "##/#."),
        ("#. .#\n.. ##", "#..#/..##"),
    ] {
        assert_reads(&server, text, expected);
    }
    let indented = json!({"grid": "\n    ##\n\n    ##\n    ", "generations": 0, "format": "rows"});
    assert_eq!(server.post("/life/step", &indented).json()["grid"], json!(["##", "..", "##"]));
}

#[test]
fn a_spreadsheet_is_read_field_by_field() {
    let server = Server::start();
    for (text, expected) in [
        (",x,\nx,,\n,,x\n", ".#./#../..#"),
        ("; 1 ;\n;;\n1", ".#./.../#.."),
        ("\tx\t\n\tx\t\n\tx\t", ".#./.#./.#."),
        ("x\t\tx\nx\t\tx", "#.#/#.#"),
        ("x,,x\nx,,x", "#.#/#.#"),
        ("\"\",\"x\"\n\"x\",\"\"", ".#/#."),
        ("\"0\";\"1\"\n\"1\";\"0\"", ".#/#."),
        ("FALSE,TRUE\ntrue,False", ".#/#."),
        (",TRUE\nTRUE,", ".#/#."),
        (",1.0\n1.0,", ".#/#."),
        ("0,1.0\n1,0.0", ".#/#."),
        ("0E+00;1.00E+00\n1e+0;0", ".#/#."),
        (",,\n,,", ".../..."),
        ("□■\n■□", ".#/#."),
        ("░█\n█░", ".#/#."),
    ] {
        assert_reads(&server, text, expected);
    }
}

#[test]
fn another_number_among_decimals_is_a_fault_and_not_three_cells() {
    let server = Server::start();
    for (row, place) in [("1.0,0.1,0.0", "line 2, column 5"), ("-1.0,0.0,0.0", "line 2, column 1")] {
        let file = format!("0.0,1.0,0.0\n{row}\n");
        server.post_file("/life/step?model=plane", file).blames(&["/grid"]).mentions(place);
    }
}

#[test]
fn a_matrix_is_read_as_programs_print_it() {
    let server = Server::start();
    for text in [
        "sep=;\n0;1\n1;0\n",
        "\"sep=,\"\n,x\nx,\n",
        "[[0,1],[1,0]]",
        "[\n  [\n    false,\n    true\n  ],\n  [true, false],\n]\n",
        "[[0. 1.]\n [1. 0.]]",
        "[[False  True]\n [ True False]]",
        "array([[0, 1],\n       [1, 0]], dtype=uint8)",
        "[0, 1]\n[1, 0]\n",
    ] {
        let as_curl_sends = [("content-type", "application/x-www-form-urlencoded")];
        let response = server.send("POST", "/life/step?generations=0&format=rows", &as_curl_sends, text).json();
        crate::assert_has(&response, json!({"grid": [".#", "#."], "model": "torus"}));
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_place() {
    let server = Server::start();
    for (text, place) in [
        (" OO,\nO  O,\n", "line 1, column 2"),
        ("#\"#\n...", "line 1, column 2"),
        ("0,\"1\n1,0", "line 1, column 3"),
        ("TRUE,TRUTH\nTRUE,TRUE\n", "line 1, column 6"),
        ("[[0 1 ... 1]\n [1 0 ... 0]]", "line 1, column 7"),
        ("[[0, 1],\n [10, 0]]", "line 2, column 3"),
        ("[[0, 1],\n [1]]", "line 2, column 2"),
        ("[[0, 1],\n [1, 0]", "line 2, column 8"),
        ("[[0]]\n[[1]]", "line 2, column 1"),
    ] {
        server.post_file("/life/step", text).mentions("/grid").mentions(place).problem(422, "invalid_request");
    }
}
