//! A player of Minesweeper that leaves every hard step to Parlor.

use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::harness::Server;

const COVERED: u8 = b'?';
const FLAG: u8 = b'F';

pub struct Sweeper {
    layout: Vec<Vec<u8>>,
    seen: Vec<Vec<u8>>,
    mines: u32,
    safe_left: u32,
}

pub fn cell_of(value: &Value) -> [usize; 2] {
    serde_json::from_value(value.clone()).unwrap()
}

impl Sweeper {
    /// A random board that opens at [3, 3], with nothing open yet.
    pub fn new(server: &Server, [width, height, mines]: [u32; 3], seed: u32) -> Self {
        let request = json!({"width": width, "height": height, "mines": mines, "start": [3, 3], "seed": seed});
        let rows: Vec<String> =
            serde_json::from_value(server.post("/boards/preview", &request).json()["layout"].take()).unwrap();
        let layout = rows.into_iter().map(String::into_bytes).collect();
        let seen = vec![vec![COVERED; width as usize]; height as usize];
        Self { layout, seen, mines, safe_left: width * height - mines }
    }

    pub fn safe_left(&self) -> u32 {
        self.safe_left
    }

    pub fn is_mine(&self, [x, y]: [usize; 2]) -> bool {
        self.layout[y][x] == b'*'
    }

    fn around(&self, [x, y]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> + use<> {
        let columns = x.saturating_sub(1)..self.seen[0].len().min(x + 2);
        (y.saturating_sub(1)..self.seen.len().min(y + 2)).flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    /// Opens this one safe cell, and no more.
    pub fn reveal(&mut self, [x, y]: [usize; 2]) {
        assert!(!self.is_mine([x, y]), "a cell that was called safe is a mine");
        if self.seen[y][x] == COVERED {
            self.seen[y][x] = self.layout[y][x];
            self.safe_left -= 1;
        }
    }

    /// Opens a safe cell, and then all that single numbers show to be safe, which saves requests.
    pub fn open(&mut self, cell: [usize; 2]) {
        self.open_until(cell, 0);
    }

    /// Stops once no more than `safe_left` safe cells are covered.
    pub fn open_until(&mut self, cell: [usize; 2], safe_left: u32) {
        self.reveal(cell);
        let mut pending: VecDeque<[usize; 2]> = self.around(cell).collect();
        while let Some([x, y]) = pending.pop_front().filter(|_| self.safe_left > safe_left) {
            let Some(shown) = char::from(self.seen[y][x]).to_digit(10) else { continue };
            let showing = |sign: u8| self.around([x, y]).filter(|&[x, y]| self.seen[y][x] == sign).collect::<Vec<_>>();
            let covered = showing(COVERED);
            let missing = shown as usize - showing(FLAG).len();
            if missing != 0 && missing != covered.len() {
                continue;
            }
            for [x, y] in covered {
                if missing == 0 {
                    self.reveal([x, y]);
                } else {
                    self.seen[y][x] = FLAG;
                }
                pending.extend(self.around([x, y]));
            }
        }
    }

    pub fn request(&self) -> Value {
        let rows: Vec<_> = self.seen.iter().map(|row| String::from_utf8_lossy(row)).collect();
        json!({"position": rows, "mines": self.mines})
    }

    /// Opens safe cells until there are none. Gives the guess that is then hinted, unless the game is won.
    pub fn play_to_a_guess(&mut self, server: &Server) -> Option<[usize; 2]> {
        while self.safe_left > 0 {
            let response = server.post("/boards/solve?hint=true", &self.request()).json();
            if response["hint"]["certain"] == false {
                return Some(cell_of(&response["hint"]["cell"]));
            }
            response["safe_cells"].as_array().unwrap().iter().for_each(|cell| self.open(cell_of(cell)));
        }
        None
    }
}
