//! A reason by contradiction: suppose that a cell is the opposite, and follow the clues until one cannot be met.
//!
//! Each region has a least and a most number of mines, which the clues narrow. Where they narrow no further, the
//! cases of one region are taken in turn. Only the narrowings that lead to the contradiction are told.

use std::collections::BTreeSet;

use super::diagram::Diagram;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::phrases::{cells, counted, sentence};

/// Nobody would follow more cases than this.
const MOST_CASES: usize = 24;

const REGION_COST: u64 = 20;

const LEAST: usize = 0;
const MOST: usize = 1;

/// A bound on a region's mines, and the narrowing that set it, if any did.
#[derive(Clone, Copy)]
struct Bound {
    mines: i64,
    cause: Option<usize>,
}

struct Narrowing {
    clue: usize,
    region: usize,
    /// [`LEAST`] or [`MOST`].
    end: usize,
    mines: i64,
    causes: Vec<usize>,
}

#[derive(Clone)]
struct Case {
    bounds: Vec<[Bound; 2]>,
    /// The narrowings from this index on were made in this case.
    first_narrowing: usize,
}

struct Argument {
    diagram: Diagram,
    narrowings: Vec<Narrowing>,
    cases: usize,
}

/// What is said of a case, and the earlier narrowings that it rests on.
type Refutation = (String, BTreeSet<usize>);

pub fn refute(diagram: &Diagram, cell: Cell, as_mine: bool, budget: &mut Budget) -> Result<String, BudgetError> {
    let mut diagram = diagram.clone();
    let has_twins = diagram.regions[diagram.region_of(cell)].size > 1;
    let supposed = diagram.split_off(cell);
    let given = |mines| Bound { mines, cause: None };
    let mut bounds: Vec<[Bound; 2]> = diagram.regions.iter().map(|region| [given(0), given(region.size)]).collect();
    bounds[supposed] = [given(as_mine.into()); 2];

    let mut argument = Argument { diagram, narrowings: Vec::new(), cases: 0 };
    let steps = match argument.refute(Case { bounds, first_narrowing: 0 }, budget)? {
        Some((steps, _)) => steps,
        None => "Then each way to place the other mines, tried in turn, gives one of these clues too many or too few."
            .into(),
    };
    let twins = if has_twins { " The same holds for each cell that touches the same numbers." } else { "" };
    Ok(format!("Suppose that {} is {}. {steps}{twins}", cells(&[cell]), if as_mine { "a mine" } else { "safe" }))
}

impl Argument {
    /// Returns `None` if it takes too many cases.
    fn refute(&mut self, mut case: Case, budget: &mut Budget) -> Result<Option<Refutation>, BudgetError> {
        let ending = match self.narrow(&mut case, budget)? {
            Some(contradiction) => Some(contradiction),
            None => self.take_cases(&case, budget)?,
        };
        let Some((ending, mut needed)) = ending else { return Ok(None) };
        let mut sentences = vec![ending];
        while let Some(index) = needed.last().copied().filter(|&index| index >= case.first_narrowing) {
            needed.remove(&index);
            needed.extend(&self.narrowings[index].causes);
            sentences.push(self.tell(&self.narrowings[index]));
        }
        sentences.reverse();
        Ok(Some((sentences.join(" "), needed)))
    }

    /// Narrows the bounds until nothing changes, or until a clue cannot be met.
    fn narrow(&mut self, case: &mut Case, budget: &mut Budget) -> Result<Option<Refutation>, BudgetError> {
        loop {
            let made = self.narrowings.len();
            for (clue, constraint) in self.diagram.constraints.iter().enumerate() {
                budget.spend(REGION_COST * constraint.regions.len().pow(2) as u64)?;
                let bounds_at = |case: &Case, end: usize, except: Option<usize>| {
                    let others = constraint.regions.iter().filter(|&&region| Some(region) != except);
                    let bounds: Vec<Bound> = others.map(|&region| case.bounds[region][end]).collect();
                    (
                        bounds.iter().map(|bound| bound.mines).sum::<i64>(),
                        bounds.into_iter().filter_map(|bound| bound.cause),
                    )
                };
                let [(least, too_many), (most, too_few)] = [LEAST, MOST].map(|end| bounds_at(case, end, None));
                let name = &constraint.name;
                if least > constraint.need {
                    return Ok(Some((format!("But then {name} has too many mines."), too_many.collect())));
                }
                if most < constraint.need {
                    return Ok(Some((format!("But then {name} cannot get enough mines."), too_few.collect())));
                }
                for (&region, end) in constraint.regions.iter().flat_map(|region| [(region, LEAST), (region, MOST)]) {
                    let (elsewhere, causes) = bounds_at(case, 1 - end, Some(region));
                    let mines = constraint.need - elsewhere;
                    let bound = case.bounds[region][end].mines;
                    if (end == LEAST && mines > bound) || (end == MOST && mines < bound) {
                        case.bounds[region][end] = Bound { mines, cause: Some(self.narrowings.len()) };
                        self.narrowings.push(Narrowing { clue, region, end, mines, causes: causes.collect() });
                    }
                }
            }
            if self.narrowings.len() == made {
                return Ok(None);
            }
        }
    }

    /// Splits the open region that the most clues share.
    fn take_cases(&mut self, case: &Case, budget: &mut Budget) -> Result<Option<Refutation>, BudgetError> {
        let is_open = |&region: &usize| case.bounds[region][LEAST].mines < case.bounds[region][MOST].mines;
        let sharers =
            |&region: &usize| self.diagram.constraints.iter().filter(|clue| clue.regions.contains(&region)).count();
        budget.spend(REGION_COST * (case.bounds.len() * self.diagram.constraints.len()) as u64)?;
        let Some(region) = (0..case.bounds.len()).filter(is_open).max_by_key(sharers) else { return Ok(None) };
        let [least, most] = case.bounds[region];
        let place = self.diagram.place([region].into_iter());

        let mut needed: BTreeSet<usize> = least.cause.into_iter().chain(most.cause).collect();
        let mut sentences =
            vec![format!("Now try each count of mines at {place}, from {} to {}.", least.mines, most.mines)];
        for mines in least.mines..=most.mines {
            self.cases += 1;
            if self.cases > MOST_CASES {
                return Ok(None);
            }
            let mut inner = Case { first_narrowing: self.narrowings.len(), ..case.clone() };
            inner.bounds[region] = [Bound { mines, cause: None }; 2];
            let Some((steps, causes)) = self.refute(inner, budget)? else { return Ok(None) };
            needed.extend(causes);
            sentences.push(format!("Say that it is {mines} at {place}. {steps}"));
        }
        Ok(Some((sentences.join(" "), needed)))
    }

    fn tell(&self, &Narrowing { clue, region, end, mines, .. }: &Narrowing) -> String {
        let name = &self.diagram.constraints[clue].name;
        let place = self.diagram.place([region].into_iter());
        let count = counted(mines as usize, "mine");
        sentence(&match end {
            MOST if mines == 0 => format!("then {name} can have no mine at {place}"),
            MOST => format!("then {name} can have at most {count} at {place}"),
            _ if mines == self.diagram.regions[region].size => format!("then {name} must have {count} at {place}"),
            _ => format!("then {name} must have at least {count} at {place}"),
        })
    }
}
