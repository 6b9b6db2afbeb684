package path

import (
	"slices"

	"winnow/generator"
	"winnow/generator/rng"
)

// mostAppearances is how many appearances leave the meant one a place for each letter on a route of so many stops.
func mostAppearances(stops int) int { return (stops - len(letters)) / 2 }

// sampleNeighbor letters six stops that could each be the answer, picks the true one uniformly, and only then places
// the named shape. So neither the letters' places nor the route's shape says which it is.
func sampleNeighbor(d *generator.Draw) (*scene, string, bool) {
	q, total := query(d.Choice(queryParam)), d.Int(stopCountParam)
	count := min(d.Int(appearancesParam), mostAppearances(total))
	earlier := q.earlier(count)

	// Letters two stops apart lie on both sides of an appearance between them, so the side matters.
	lettered := bestOf(func() []int { return spaced(d.Rand, len(letters), 1+2*earlier+q.step(), total-2*count, 1) },
		func(positions []int) int { return overlap(positions, 2, positions) - overlap(positions, 1, positions) })
	truth := rng.Pick(d.Rand, lettered)
	anchor := truth - q.step()
	// The other appearances seek lettered neighbours too, so the ordinal matters.
	appearances := bestOf(func() []int {
		return slices.Concat(spaced(d.Rand, earlier, 1, anchor-2, 2), []int{anchor},
			spaced(d.Rand, count-1-earlier, anchor+2, total-3-anchor, 2))
	}, func(positions []int) int {
		return 2*overlap(positions, q.step(), lettered) + overlap(positions, -q.step(), lettered) - overlap(positions, 0, lettered)
	})

	named, shapes := drawShapes(d.Rand, 1, total-count)
	for _, i := range appearances {
		shapes = slices.Insert(shapes, i, named[0])
	}
	room := d.Params.Of(stopCountParam).Hi
	if d.Params.Of(iconSizeParam).Hi <= smallIcons {
		room -= 2
	}
	const pinned = 3
	s := newScene(d, canvasFor(room), shapes, named, pin{span: drawSpan(d.Rand, total, total-pinned-1), gap: d.Between(220, 440)})
	s.Query = q
	for i, letter := range d.Perm(len(letters)) {
		s.Stops[lettered[i]].Letter = letters[letter]
	}
	return s, s.Stops[truth].Letter, true
}

// spaced draws n of the width positions that begin at first, in rising order and at least apart from each other.
func spaced(r *rng.Rand, n, first, width, apart int) []int {
	if n == 0 {
		return nil
	}
	positions := r.Perm(width - (n-1)*(apart-1))[:n]
	slices.Sort(positions)
	for i := range positions {
		positions[i] += first + i*(apart-1)
	}
	return positions
}

// overlap counts the positions from which a step leads to one of goals.
func overlap(positions []int, step int, goals []int) (count int) {
	for _, i := range positions {
		if slices.Contains(goals, i+step) {
			count++
		}
	}
	return count
}

// bestOf returns the best of a few draws.
func bestOf(draw func() []int, score func([]int) int) []int {
	draws := make([][]int, 16)
	for i := range draws {
		draws[i] = draw()
	}
	return slices.MaxFunc(draws, func(a, b []int) int { return score(a) - score(b) })
}
