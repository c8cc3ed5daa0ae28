//! The same for Generations, Larger than Life and rule tables.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::{Comparison, GENERATIONS, PATTERNS, RULE_TABLES, output, stated_generation, unpacked};

/// For the patterns of range 100 and 500, which a build that is not vectorised takes long over.
const WIDE_GENERATIONS: u64 = 2;

/// The rule that a file states, without its suffix.
fn stated_rule(text: &str) -> Option<&str> {
    let in_header = || text.lines().find(|line| line.starts_with("x "))?.split_once("rule = ").map(|(_, rule)| rule);
    let after = |key: &str| text.lines().find_map(|line| line.strip_prefix(key));
    after("#GOLLY ").or_else(|| after("#RULE ")).or_else(in_header).or_else(|| after("#R "))?.trim().split(':').next()
}

impl Comparison {
    /// A file as Parlor writes it after so many generations, with `table` sent after it.
    fn stepped(&self, file: &str, table: &str, generations: u64, format: &str) -> String {
        let path = format!("/life/step?generations={generations}&format={format}");
        self.server.post_file(&path, format!("{file}\n{table}")).json()["grid"].as_str().unwrap().to_owned()
    }

    /// Checks that the two agree, and that Golly reads Parlor's response. Golly looks for tables in `folder`.
    fn check_states(&self, path: &str, algorithm: &str, table: &str, folder: &str, generations: u64) {
        let text = unpacked(&std::fs::read(path).unwrap());
        let is_bounded = self.server.post_file("/life/population?generations=0", format!("{text}\n{table}")).json()["model"]
            != "plane";
        // Golly has no macrocells in Larger than Life, and its RLE has no position, so there only shapes are compared.
        let has_positions = algorithm != "Larger than Life";
        let format = if has_positions && !is_bounded { "macrocell" } else { "rle" };
        let golly = |path: &str, last: u64| {
            let result = self.path(if has_positions { "theirs.mc" } else { "theirs.rle" });
            output(
                "bgolly",
                &["-q", "-q", "-a", algorithm, "-s", folder, "-m", &last.to_string(), "-o", &result, path],
            );
            std::fs::read_to_string(result).unwrap()
        };
        let comparable = |file: &str| {
            if has_positions {
                return self.stepped(file, table, 0, format);
            }
            let runs: String = file.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
            let shape =
                self.stepped(&format!("x = 0, y = 0, rule = {}\n{runs}", stated_rule(file).unwrap()), "", 0, format);
            shape.split_once('\n').unwrap().1.to_owned()
        };
        let ours = self.stepped(&text, table, generations, format);
        let expected = comparable(&ours);
        let last = stated_generation(text.as_bytes()) + generations;
        assert!(comparable(&golly(path, last)) == expected, "{path} runs differently");
        let ours_path = self.path("ours");
        std::fs::write(&ours_path, &ours).unwrap();
        assert!(comparable(&golly(&ours_path, 0)) == expected, "Golly reads our {path} differently");
    }

    /// A 20x20 soup of the first `states` states runs alike on every model.
    fn check_soups(&self, rule: &str, states: u8, algorithm: &str, table: &str, rng: &mut ChaCha8Rng) {
        let folder = self.path("");
        std::fs::write(self.path("Trial.rule"), table).unwrap();
        for suffix in ["", ":T67,30", ":P30,67"] {
            let signs: Vec<char> = ['.', '.', 'A'].into_iter().chain(('A'..).take(usize::from(states) - 1)).collect();
            let rows: Vec<String> = (0..20).map(|_| (0..20).map(|_| signs.choose(rng).unwrap()).collect()).collect();
            let path = self.path("soup.rle");
            let runs = rows.join("$\n");
            std::fs::write(&path, format!("#CXRLE Pos=-10,-10\nx = 20, y = 20, rule = {rule}{suffix}\n{runs}!\n"))
                .unwrap();
            println!("{rule}{suffix}\n{table}");
            self.check_states(&path, algorithm, table, &folder, 8);
        }
    }
}

#[test]
fn gollys_patterns_with_states_run_as_in_golly() {
    let comparison = Comparison::new();
    let mut alike = 0;
    for path in output("find", &[PATTERNS, "-name", "*.rle*", "-o", "-name", "*.mc*"]).lines() {
        let file = std::fs::read(path).unwrap();
        let text = unpacked(&file).replace('\r', "\n");
        let Some(rule) = stated_rule(&text).filter(|rule| !["Life", "LifeHistory"].contains(rule)) else { continue };
        let table = std::fs::read(format!("{RULE_TABLES}{rule}.rule")).map(|table| unpacked(&table));
        let algorithm = match rule {
            _ if table.is_ok() => "RuleLoader",
            _ if rule.starts_with('R') && rule.contains(',') => "Larger than Life",
            _ if rule.matches('/').count() == 2 => "Generations",
            // These are built into Golly, and have no file.
            "JvN29" | "Nobili32" | "Hutton32" => {
                comparison.server.post_file("/life/step", &file).mentions(rule).problem(422, "unsupported_rule");
                continue;
            }
            _ => continue,
        };
        let generations =
            if rule.starts_with("R100,") || rule.starts_with("R500,") { WIDE_GENERATIONS } else { GENERATIONS };
        comparison.check_states(path, algorithm, &table.unwrap_or_default(), RULE_TABLES, generations);
        alike += 1;
    }
    assert!(alike >= 117, "only {alike} were found");
}

#[test]
fn the_built_in_wireworld_is_gollys() {
    Comparison::new().check_states(&format!("{PATTERNS}/WireWorld/primes.mc"), "RuleLoader", "", RULE_TABLES, 1000);
}

#[test]
fn random_generations_and_larger_than_life_rules_run_as_in_golly() {
    let comparison = Comparison::new();
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for rule in (0..2).flat_map(|_| crate::random_rules(rng)).collect::<Vec<_>>() {
        let states = rng.random_range(3..12);
        let request = json!({"grid": "o!", "rule": format!("{rule}/{states}")});
        let spelt = comparison.server.post("/life/step", &request).json()["rule"].take();
        comparison.check_soups(spelt.as_str().unwrap(), states, "Generations", "", rng);
    }
    for shape in "MNC".repeat(4).chars() {
        let (range, states, middle) = (rng.random_range(1..8), rng.random_range(2..5), rng.random_range(0..2));
        let mut span = || {
            format!(
                "{}..{}",
                rng.random_range(1..=range * range),
                rng.random_range(range * range..=2 * range * (range + 1))
            )
        };
        let rule = format!("R{range},C{states},M{middle},S{},B{},N{shape}", span(), span());
        comparison.check_soups(&rule, states, "Larger than Life", "", rng);
    }
}

#[test]
fn random_tables_run_as_in_golly_under_every_symmetry() {
    let comparison = Comparison::new();
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for (neighbourhood, neighbours, symmetries) in [
        ("vonNeumann", 4, "rotate4 rotate4reflect reflect_horizontal"),
        ("Moore", 8, "rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"),
        ("hexagonal", 6, "rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", 2, "reflect"),
    ] {
        for symmetry in symmetries.split(' ').chain(["none", "permute"]) {
            let mut table =
                format!("@RULE Trial\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
            table += "var q={3,1,2}\nvar p={2,0,3}\n";
            table.extend(('a'..='i').map(|name| format!("var {name}={{0,1,2,3}}\n")));
            for _ in 0..6 {
                let mut entries: Vec<char> = ('a'..).take(neighbours + 1).collect();
                // The last is never 0, so empty space stays empty.
                for entry in ['p', 'p', 'q', *['1', '2', 'q'].choose(rng).unwrap()] {
                    entries[rng.random_range(0..=neighbours)] = entry;
                }
                let outputs: Vec<char> =
                    entries.iter().copied().filter(|entry| *entry > 'i').chain(['0', '3']).collect();
                entries.push(*outputs.choose(rng).unwrap());
                table += &(entries.iter().map(char::to_string).collect::<Vec<_>>().join(",") + "\n");
            }
            comparison.check_soups("Trial", 4, "RuleLoader", &table, rng);
        }
    }
}
