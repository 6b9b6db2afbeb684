package generator

import "winnow/generator/rng"

// Draw is the source of chance for one recipe. Its own methods draw from the puzzle's stream, which goes on across
// retries. Int and Choice use a stream per parameter, so a retry can't bias them, nor one parameter another.
type Draw struct {
	*rng.Rand
	Params Params

	task string
	seed int64
}

func newDraw(r Recipe) *Draw {
	return &Draw{Rand: rng.New(r.Task, r.Seed, "puzzle"), Params: r.Params, task: r.Task, seed: r.Seed}
}

// Stream returns a named stream from its start, so it gives the same values in every retry.
func (d *Draw) Stream(name string) *rng.Rand { return rng.New(d.task, d.seed, name) }

// Int returns the item's number for a Range or Integer parameter.
func (d *Draw) Int(p Param) int {
	value := d.Params.Of(p)
	return d.Stream("param:"+p.Name).Between(value.Lo, value.Hi)
}

// Choice returns the item's pick for a Choice parameter; it is never Any.
func (d *Draw) Choice(p Param) string {
	if choice := d.Params.Of(p).Choice; choice != Any {
		return choice
	}
	return rng.Pick(d.Stream("param:"+p.Name), p.Choices)
}
