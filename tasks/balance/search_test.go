package balance

import (
	"math"
	"slices"

	"winnow/generator"
	"winnow/generator/rng"
)

// This file chooses the lists under plans/.

const (
	// panObjects leaves room for a weight in a pan's first row.
	panObjects = 4
	listLength = 600
	// mostSpread is how much the objects' totals on the scales may differ. Fewer totals are easier to even out.
	mostSpread = 4
	// leastNumberings is how many sets of numbers a plan must take, so that its puzzles seldom recur.
	leastNumberings = 15
	// repeatCost trades the evenness of a list for its variety.
	repeatCost = 35
)

var efforts = map[string]generator.Value{"short": generator.Span(2, 3), "long": generator.Span(3, 12)}

// frame is what the fillings of a plan share.
type frame struct {
	pans [scaleCount + 1][2]int
	tie  vector
}

func (f filling) all() []vector { return append(f.rows[:], f.query) }

func (f filling) frame() (fr frame) {
	for i, row := range f.all() {
		fr.pans[i][0], fr.pans[i][1] = row.sides()
	}
	fr.tie = tie(f.rows[0], f.rows[1], f.rows[2])
	return fr
}

// tie returns the least combination of three rows of rank 2 that leaves nothing and has the last one positive.
func tie(a, b, c vector) vector {
	i := a.cross(b).firstUsed()
	of := vector{b.cross(c)[i], c.cross(a)[i], a.cross(b)[i]}
	sizes := of.abs()
	divisor := gcd(sizes[0], gcd(sizes[1], sizes[2])) * of[2] / sizes[2]
	return vector{of[0] / divisor, of[1] / divisor, of[2] / divisor}
}

// allRows lists the objects that a scale can hold with the fuller pan on the left, in the order of their pans' sizes.
func allRows(size int) (rows []vector) {
	const side = 2*panObjects + 1
	for i := range side * side * side {
		row := vector{i/side/side - panObjects, i/side%side - panObjects, i%side - panObjects}
		if left, right := row.sides(); left > 0 && left >= right && left <= panObjects && left+right <= size {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b vector) int { return panOrder(a) - panOrder(b) })
	return rows
}

func panOrder(row vector) int {
	left, right := row.sides()
	return left*rowTokens + right
}

func parallel(a, b vector) bool { return a.cross(b) == vector{} }

// allSystems lists the scales of rank 2 that hold every object, leaving out those that only rename another.
func allSystems(rows []vector) (systems [][scaleCount]vector) {
	for _, a := range rows {
		for _, b := range rows {
			renames := slices.ContainsFunc(permutations[:], func(p vector) bool {
				x, y := a.renamed(p), b.renamed(p)
				return slices.Compare(append(x[:], y[:]...), append(a[:], b[:]...)) < 0
			})
			if renames || panOrder(b) < panOrder(a) || parallel(a, b) {
				continue
			}
			for _, c := range rows {
				if panOrder(c) < panOrder(b) || c.dot(a.cross(b)) != 0 || parallel(a, c) || parallel(b, c) {
					continue
				}
				if totals := tallies([...]vector{a, b, c}); slices.Min(totals[:]) > 0 && slices.Max(totals[:])-slices.Min(totals[:]) <= mostSpread {
					systems = append(systems, [...]vector{a, b, c})
				}
			}
		}
	}
	return systems
}

// family is the fillings of one frame, by whether their scales settle their query.
type family struct{ settled, open []filling }

func allFamilies(size int, uses generator.Value) (families []*family) {
	rows, byFrame := allRows(size), map[frame]*family{}
	for _, system := range allSystems(rows) {
		for _, query := range rows {
			f, needed := filling{system, query}, effort(system, query)
			if needed > 0 && (needed < uses.Lo || needed > uses.Hi) || slices.ContainsFunc(system[:], func(row vector) bool { return parallel(row, query) }) {
				continue
			}
			fr := f.frame()
			own := byFrame[fr]
			if own == nil {
				own = &family{}
				byFrame[fr], families = own, append(families, own)
			}
			if needed > 0 {
				own.settled = append(own.settled, f)
			} else {
				own.open = append(own.open, f)
			}
		}
	}
	return families
}

// candidate is a filling with its weighing for each pair of numbers that level it.
type candidate struct {
	filling
	weighings []weighing
	tallies   []*tally
	// level holds the numberings under which the query balances, if the scales settle it.
	level []numbering
	uses  int
}

func newCandidate(f filling, counted tallyBook) *candidate {
	const side = 2*maxWeight + 1
	c := &candidate{filling: f, weighings: make([]weighing, side*side), tallies: counted.of(f)}
	settled := effort(f.rows, f.query) > 0
	for i := range c.weighings {
		w, ok := f.weigh(i/side-maxWeight, i%side-maxWeight)
		c.weighings[i] = w
		if third := f.rows[2].dot(w.weights); ok && settled && max(third, -third, w.least, -w.least) <= maxWeight {
			c.level = append(c.level, numbering{i, -w.least})
		}
	}
	return c
}

// numbering is an index of weighings, with the query's number.
type numbering struct{ at, asked int }

// giving keeps the numberings that give the candidate a relation.
func (c *candidate) giving(relation Relation, among []numbering) []numbering {
	return slices.DeleteFunc(slices.Clone(among), func(n numbering) bool {
		w := c.weighings[n.at]
		return w.weights == vector{} || w.relation(n.asked) != relation
	})
}

// completion is an open filling, with the count of numberings that its whole plan takes.
type completion struct {
	*candidate
	numberings int
}

// choice is fillings for left, right and balanced, with the open ones that can complete their plan.
type choice struct {
	settled [len(relations) - 1]*candidate
	open    []completion
}

// choices draws some of the family's choices.
func (f *family) choices(r *rng.Rand, counted tallyBook) (found []choice) {
	const tries, mostChoices, mostOpen = 1000, 100, 100
	// With the same numbers, three relations take three different combinations of the scales.
	combinations := map[vector]bool{}
	for _, s := range f.settled {
		combinations[tie(s.rows[0], s.rows[1], s.query)] = true
	}
	if len(combinations) < len(choice{}.settled) || len(f.open) == 0 {
		return nil
	}
	rng.Shuffle(r, f.open)
	made := map[filling]*candidate{}
	candidateOf := func(f filling) *candidate {
		if made[f] == nil {
			made[f] = newCandidate(f, counted)
		}
		return made[f]
	}
	tried := map[[len(choice{}.settled)]*candidate]bool{}
	for try := 0; try < tries && len(found) < mostChoices; try++ {
		var c choice
		for i := range c.settled {
			c.settled[i] = candidateOf(rng.Pick(r, f.settled))
		}
		if tried[c.settled] {
			continue
		}
		tried[c.settled] = true
		shared := c.settled[0].giving(Left, c.settled[1].giving(Right, c.settled[balancedAt].level))
		if len(shared) < leastNumberings {
			continue
		}
		for _, o := range f.open[:min(mostOpen, len(f.open))] {
			open := candidateOf(o)
			if n := len(open.giving(NotDetermined, shared)); n >= leastNumberings {
				c.open = append(c.open, completion{open, n})
			}
		}
		if len(c.open) > 0 {
			found = append(found, c)
		}
	}
	// The weighings are large, and of no use beyond the family.
	for _, c := range made {
		c.weighings, c.level = nil, nil
	}
	return found
}

// tally counts how often one value of a cue has come with each relation.
type tally [len(relations)]int

// hits returns, in thousandths, about how many of the tally's puzzles one gets right by guessing in its proportions.
// More doubt discounts small tallies more.
func (t tally) hits(doubt int) int {
	var total, squares int
	for _, n := range t {
		total, squares = total+n, squares+n*n
	}
	return 1000 * squares / max(1, total+doubt)
}

type tallyBook map[outline]*tally

// of returns the tallies of each part of a filling's outline: as it stands, and then with the query's pans exchanged.
func (b tallyBook) of(f filling) (found []*tally) {
	for _, query := range []vector{f.query, f.query.times(-1)} {
		o := outlineOf(f.rows, query)
		// The offsets keep parts that are all zero apart.
		for _, part := range []outline{{tallies: o.tallies}, {repeats: o.repeats, alike: -1}, {alike: o.alike, present: o.present}} {
			if b[part] == nil {
				b[part] = &tally{}
			}
			found = append(found, b[part])
		}
	}
	return found
}

// mirrored returns the place of the relation that a candidate's nth tally sees.
func (c *candidate) mirrored(n, relation int) int {
	if n >= len(c.tallies)/2 && relation < balancedAt {
		return 1 - relation
	}
	return relation
}

// cost is higher the more the candidate's cues already point to a relation.
func (c *candidate) cost(relation, doubt int) (cost int) {
	for n, t := range c.tallies {
		more := *t
		more[c.mirrored(n, relation)]++
		cost += more.hits(doubt) - t.hits(doubt)
	}
	return cost
}

func (c *candidate) count(relation, by int) {
	c.uses += by
	for n, t := range c.tallies {
		t[c.mirrored(n, relation)] += by
	}
}

type pick [len(relations)]*candidate

func (p pick) count(by int) {
	for relation, c := range p {
		c.count(relation, by)
	}
}

// cheapest returns the best plan of one choice and some drawn at random, and the index of its choice.
func cheapest(r *rng.Rand, choices []choice, held, doubt int) (best pick, from int) {
	const draws = 500
	least := math.MaxInt
	for draw, at := 0, held; draw < draws; draw, at = draw+1, r.Intn(len(choices)) {
		c := choices[at]
		settled := c.settled[0].cost(0, doubt) + c.settled[1].cost(1, doubt) + c.settled[2].cost(2, doubt)
		uses := 1 + c.settled[0].uses + c.settled[1].uses + c.settled[2].uses
		for _, open := range c.open {
			if cost := settled + open.cost(3, doubt) + repeatCost*(uses+open.uses)/open.numberings; cost < least {
				least, from, best = cost, at, pick{c.settled[0], c.settled[1], c.settled[2], open.candidate}
			}
		}
	}
	return best, from
}

// searchPlans adds the plan that best evens out the list so far, and when the list is full takes each place again, a few times over.
func searchPlans(substitution string, size int) (plans []plan) {
	var choices []choice
	r, counted := rng.New(querySide.ID, 0, "plans"), tallyBook{}
	for _, f := range allFamilies(size, efforts[substitution]) {
		choices = append(choices, f.choices(r, counted)...)
	}
	// Early rounds forgive rare cues, so that the list does not settle on the first few that it evens out.
	doubts := []int{6, 4, 3, 2, 2, 1, 1, 1, 0, 0}
	var held [listLength]int
	var picks [listLength]pick
	for i := range len(doubts) * listLength {
		p := &picks[i%listLength]
		if i >= listLength {
			p.count(-1)
		}
		*p, held[i%listLength] = cheapest(r, choices, held[i%listLength], doubts[i/listLength])
		p.count(1)
	}
	for _, p := range picks {
		plans = append(plans, plan{p[0].filling, p[1].filling, p[2].filling, p[3].filling})
	}
	return plans
}
