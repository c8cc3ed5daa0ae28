// Patterns to start from.

export const GOSPER_GUN =
  "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/** A signal goes round each loop, and each time sends a copy down the wire. */
const TWO_CLOCKS = ".BA3C$C5.20C$.5C4$.BA6C$C8.17C$.8C!";

const FROST = `o!
@RULE Frost
@TABLE
n_states:5
neighborhood:vonNeumann
symmetries:permute
# A cell with just one live neighbour is born, in the colour after that neighbour's.
0,1,0,0,0,2
0,2,0,0,0,3
0,3,0,0,0,4
0,4,0,0,0,1
@COLORS
0 16 24 48
1 255 255 255
2 160 220 255
3 80 160 240
4 170 130 255
`;

/** @type {Record<string, import("./links.js").LinkFields>} */
export const EXAMPLES = {
  "Gosper's glider gun": { pattern: GOSPER_GUN },
  "Five cells that take 1,103 generations": { pattern: "b2o$2o$bo!" },
  "A kaleidoscope": { soup: "parlor", symmetry: "D8_1" },
  "A maze that builds itself": { soup: "maze", rule: "B3/S12345:P96,64" },
  "Brian's Brain, with three states": { soup: "brain", symmetry: "C4_1", rule: "/2/3:T96,64" },
  "Two clocks in WireWorld": { pattern: TWO_CLOCKS, rule: "WireWorld" },
  "Frost, from a rule table": { pattern: FROST },
};
