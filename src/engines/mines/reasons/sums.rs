//! A reason by adding and cancelling.
//!
//! The clues are put on two sides. A mine in a cell that both sides count equally often cancels. If the first side needs
//! as many more mines as its remaining cells can hold, they are all mines, and those of the second are all safe.

use super::diagram::Diagram;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::phrases::{counted, listed_in_full, sentence};

/// With more clues than this, only the count against all the numbers is tried.
const MOST_CLUES_TO_ARRANGE: usize = 10;

const REGION_COST: u64 = 4;

/// Returns a reason that decides `target`, and all the regions that it decides.
pub fn find(
    diagram: &Diagram,
    target: usize,
    budget: &mut Budget,
) -> Result<Option<(String, Vec<usize>)>, BudgetError> {
    let clues = diagram.constraints.len();
    let arrangements: Vec<Vec<bool>> = if clues <= MOST_CLUES_TO_ARRANGE {
        (1..(1 << clues) - 1).map(|sides: u32| (0..clues).map(|clue| sides >> clue & 1 == 1).collect()).collect()
    } else {
        let count_against_numbers = |is_first| (0..clues).map(|clue| (clue + 1 == clues) == is_first).collect();
        [true, false].into_iter().filter(|_| diagram.has_count).map(count_against_numbers).collect()
    };
    for is_first in arrangements {
        budget.spend(REGION_COST * (diagram.regions.len() + 8 * clues) as u64)?;
        // How much more often the first side counts each region, and how many more mines it needs.
        let mut weights = vec![0; diagram.regions.len()];
        let mut surplus = 0;
        for (constraint, &is_first) in diagram.constraints.iter().zip(&is_first) {
            let sign = if is_first { 1 } else { -1 };
            surplus += sign * constraint.need;
            constraint.regions.iter().for_each(|&region| weights[region] += sign);
        }
        let room: i64 = weights.iter().zip(&diagram.regions).map(|(&weight, region)| weight.max(0) * region.size).sum();
        if surplus == room && weights[target] != 0 {
            let decided = (0..weights.len()).filter(|&region| weights[region] != 0).collect();
            return Ok(Some((words(diagram, &is_first, &weights, surplus), decided)));
        }
    }
    Ok(None)
}

fn words(diagram: &Diagram, is_first: &[bool], weights: &[i64], surplus: i64) -> String {
    let side = |wanted: bool| {
        let members = diagram.constraints.iter().zip(is_first).filter(|&(_, &is_first)| is_first == wanted);
        let names: Vec<String> = members.map(|(clue, _)| clue.name.clone()).collect();
        let together = if names.len() > 1 { " together" } else { "" };
        format!("{}{together}", listed_in_full(names))
    };
    let [first, second] = [side(true), side(false)];
    let cells =
        |is_wanted: fn(i64) -> bool| diagram.place((0..weights.len()).filter(|&region| is_wanted(weights[region])));
    let [own, others, doubled] = [cells(|weight| weight > 0), cells(|weight| weight < 0), cells(|weight| weight > 1)];

    if surplus == 0 {
        return sentence(&format!("every mine for {first} also counts for {second}, which can take no more"));
    }
    let counting =
        if doubled.is_empty() { String::new() } else { format!(" (a mine at {doubled} counts more than once)") };
    let rest = if others.is_empty() { String::new() } else { format!(", and only if there is none at {others}") };
    let difference =
        sentence(&format!("that is {} for {first} than for {second}", counted(surplus as usize, "more mine")));
    let place = sentence(&format!(
        "shared cells count for both, so only {own} can make up the difference{counting}, with no cell to spare{rest}"
    ));
    format!("{difference} {place}")
}
