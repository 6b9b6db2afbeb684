package tasks_test

import (
	"image"
	"image/color"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/generator/geom"
	"winnow/tasks"
)

// styled yields items of both presets. Each pins one choice of one look parameter in turn, so that all are met.
// The parameters in fixed keep their values.
func styled(t *testing.T, task *generator.Task, fixed ...string) iter.Seq[item] {
	var pins []string
	for _, p := range task.Params {
		for _, choice := range p.Choices {
			if p.Look && !slices.ContainsFunc(fixed, func(setting string) bool { return strings.HasPrefix(setting, p.Name+"=") }) {
				pins = append(pins, p.Name+"="+choice)
			}
		}
	}
	seeds := 300
	if testing.Short() {
		seeds = len(pins)
	}
	return func(yield func(item) bool) {
		for seed := range seeds {
			preset := generator.Presets[seed/len(pins)%len(generator.Presets)]
			params, err := task.Configure(preset, append([]string{pins[seed%len(pins)]}, fixed...))
			require.NoError(t, err)
			it := build(t, task, task.Recipe(params, int64(seed)))
			if !yield(it) {
				return
			}
			it.Recycle()
		}
	}
}

func taskWithID(t *testing.T, id string) *generator.Task {
	task, err := tasks.Catalogue().Task(id)
	require.NoError(t, err)
	return task
}

func (it item) String() string { return tasks.Catalogue().FormatRecipe(it.Recipe) }

// inkOn returns a test for pixels that differ by more than a threshold from the commonest colour of a sample.
func inkOn(img *image.RGBA, sample []geom.Point, threshold int) func(geom.Point) bool {
	var ground color.RGBA
	counts := map[color.RGBA]int{}
	for _, p := range sample {
		c := img.RGBAAt(p.X, p.Y)
		if counts[c]++; counts[c] > counts[ground] {
			ground = c
		}
	}
	return func(p geom.Point) bool {
		c := img.RGBAAt(p.X, p.Y)
		return max(geom.Abs(int(c.R)-int(ground.R)), geom.Abs(int(c.G)-int(ground.G)), geom.Abs(int(c.B)-int(ground.B))) > threshold
	}
}

// aboveNoise is a difference of colour that scan lines and softening don't reach.
const aboveNoise = 36

func pixelsOf(box geom.Box) (points []geom.Point) {
	for y := box.Y0; y < box.Y1; y++ {
		for x := box.X0; x < box.X1; x++ {
			points = append(points, geom.Pt(x, y))
		}
	}
	return points
}

func TestBeadsAgreeWithTheTrace(t *testing.T) {
	t.Parallel()
	for it := range styled(t, taskWithID(t, "task_symbolic__abacus__displayed_value_readout")) {
		board := decode[struct {
			Box geom.Box `json:"abacus_bbox_px"`
		}](t, it.trace.RenderMap).Box
		shown := decode[struct {
			Columns []beadColumn `json:"columns"`
		}](t, it.visible).Columns
		require.Equal(t, shown, readBeads(it.Image, board), it)
	}
}

type beadColumn struct {
	Upper bool `json:"upper_active"`
	Lower int  `json:"lower_active"`
}

// readBeads finds the two decks between the rods, and then on each rod the gap that divides active beads from idle ones.
func readBeads(img *image.RGBA, board geom.Box) (columns []beadColumn) {
	inked := inkOn(img, pixelsOf(geom.BoxAt(board.Min().Sub(geom.Pt(8, 0)), 4, 20)), aboveNoise)
	strip := func(sixths, width int, rows geom.Box) geom.Box {
		x := board.X0 + board.W()*sixths/6
		return geom.Rect(x-width/2, rows.Y0, x+width/2, rows.Y1)
	}
	decks := clearBands(inked, strip(2, board.W()/40, board))
	upper, lower := decks[0], decks[1]
	if lower.Y0 < upper.Y0 {
		upper, lower = lower, upper
	}
	for _, rod := range []int{1, 3, 5} {
		above, below := clearBands(inked, strip(rod, board.W()/6, upper))[0], clearBands(inked, strip(rod, board.W()/6, lower))[0]
		columns = append(columns, beadColumn{
			Upper: above.Center().Y < upper.Center().Y,
			Lower: int(math.Round(4 * float64(below.Y0-lower.Y0) / float64(lower.H()-below.H()))),
		})
	}
	return columns
}

// clearBands lists the runs of a strip's rows that hold little ink, the tallest first.
func clearBands(inked func(geom.Point) bool, strip geom.Box) (bands []geom.Box) {
	for y := strip.Y0; y < strip.Y1; y++ {
		row := geom.Rect(strip.X0, y, strip.X1, y+1)
		switch last := len(bands) - 1; {
		case len(slices.DeleteFunc(pixelsOf(row), inked)) < strip.W()*2/3:
		case last >= 0 && bands[last].Y1 == y:
			bands[last].Y1++
		default:
			bands = append(bands, row)
		}
	}
	slices.SortFunc(bands, func(a, b geom.Box) int { return b.H() - a.H() })
	return bands
}

func TestHandsAgreeWithTheTrace(t *testing.T) {
	t.Parallel()
	for it := range styled(t, taskWithID(t, "task_symbolic__clock__time_order_label")) {
		dials := decode[struct {
			Clocks []struct {
				Minutes int        `json:"minutes"`
				Center  geom.Point `json:"center"`
				Radius  float64    `json:"radius"`
			} `json:"clocks"`
		}](t, it.visible).Clocks
		require.NotEmpty(t, dials)
		for _, dial := range dials {
			short, long := readHands(it.Image, dial.Center, dial.Radius)
			minute := int(math.Round(long/6)) % 60
			hour := int(math.Round((short-float64(minute)/2)/30)+12) % 12
			require.Equal(t, dial.Minutes, 60*hour+minute, it)
			require.Less(t, degreesApart(short, float64(dial.Minutes)/2), 3.0, "the hour hand moves with the minutes: %s", it)
		}
	}
}

func degreesApart(a, b float64) float64 { return math.Abs(math.Remainder(a-b, 360)) }

// readHands returns the hands' directions in degrees, from a circle that only the long one crosses and one that both do.
func readHands(img *image.RGBA, center geom.Point, radius float64) (short, long float64) {
	long = crossing(img, center, 0.45*radius, func(float64) bool { return true })
	return crossing(img, center, 0.28*radius, func(degrees float64) bool { return degreesApart(degrees, long) > 9 }), long
}

// crossing returns the middle of the longest inked arc of a circle, among the wanted directions.
func crossing(img *image.RGBA, center geom.Point, radius float64, wanted func(degrees float64) bool) (middle float64) {
	circle := make([]geom.Point, 360)
	for degrees := range circle {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		circle[degrees] = center.Add(geom.Pt(int(math.Floor(radius*sin)), int(math.Floor(-radius*cos))))
	}
	inked, run, longest := inkOn(img, circle, 2*aboveNoise), 0, 0
	for degrees := range 2 * len(circle) {
		if run++; !inked(circle[degrees%360]) || !wanted(float64(degrees)) {
			run = 0
		}
		if run > longest {
			longest, middle = run, math.Mod(float64(degrees)-float64(run-1)/2, 360)
		}
	}
	return middle
}

// Noise and page patterns move nothing, and are left out so that every pixel off the surface's colour is ink.
func TestBoxesHugTheirIcons(t *testing.T) {
	const margin, faint = 4, 8
	for _, task := range tasks.Catalogue() {
		if task.Domain != "icons" {
			continue
		}
		t.Run(task.Name, func(t *testing.T) {
			t.Parallel()
			for it := range styled(t, task, "noise=none", "background=plain") {
				disc := decode[struct {
					Radius int `json:"stop_radius_px"`
				}](t, it.trace.RenderSpec).Radius
				stops := decode[pathVisible](t, it.visible).Stops
				require.NotEmpty(t, it.Annotation.Marks)
				for _, box := range boxesOf(it.Annotation) {
					window := pixelsOf(box.Inset(-margin))
					if i := slices.IndexFunc(stops, func(stop pathStop) bool { return stop.Box == box }); i >= 0 {
						const rim = 6
						window = slices.DeleteFunc(window, func(p geom.Point) bool { return geom.Dist(p, stops[i].Center) >= disc-rim })
					}
					inked := inkOn(it.Image, slices.DeleteFunc(slices.Clone(window), box.Contains), faint)
					var ink geom.Box
					for _, p := range window {
						if inked(p) {
							ink = ink.Union(geom.Rect(p.X, p.Y, p.X+1, p.Y+1))
						}
					}
					require.InDeltaSlice(t, []int{box.X0, box.Y0, box.X1, box.Y1}, []int{ink.X0, ink.Y0, ink.X1, ink.Y1}, 1, it)
				}
			}
		})
	}
}
