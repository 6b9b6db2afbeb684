package studio

import (
	"image"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/store"
	"winnow/studio/canvas"
	"winnow/studio/look"
	"winnow/studio/look/looktest"
	"winnow/studio/modal"
	"winnow/studio/session"
	"winnow/tasks"
)

// bench is the window's content without a screen, with the benchmark as its UI thread. It measures Winnow's own work,
// and not the toolkit's drawing.
type bench struct {
	*desk
	posted chan func()
}

func newBench(b *testing.B, path string) *bench {
	looktest.Start(b)
	ws, err := store.OpenOrCreate(path, tasks.Catalogue())
	require.NoError(b, err)
	w := &bench{posted: make(chan func(), 1<<16)}
	s, err := session.New(ws, tasks.Catalogue(), func(f func()) { w.posted <- f })
	require.NoError(b, err)
	host := new(modal.Host)
	w.desk = newDesk(s, host, func() {})
	host.Window = looktest.Window(b, w.box, 1280, 720)
	b.Cleanup(func() { require.NoError(b, w.close()) })
	s.Start()
	return w
}

func (w *bench) until(holds func() bool) {
	for !holds() {
		(<-w.posted)()
	}
}

// timeEach reports the 95th percentile of a step, with an untimed pause after each if there is one.
func timeEach(b *testing.B, step func(i int), pause func()) {
	var times []time.Duration
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		step(i)
		times = append(times, time.Since(start))
		if pause != nil {
			b.StopTimer()
			pause()
			b.StartTimer()
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}

// BenchmarkDrag times a pointer move in Scene mode, until canvas and inspector have the new item at the size on screen.
func BenchmarkDrag(b *testing.B) {
	core, err := tasks.Catalogue().Select([]string{"core"})
	require.NoError(b, err)
	for _, task := range core {
		for _, preset := range generator.Presets {
			b.Run(task.Scene+"/"+preset, func(b *testing.B) {
				w := newBench(b, filepath.Join(b.TempDir(), "drag.winnow"))
				params, err := task.Preset(preset)
				require.NoError(b, err)
				w.session.OpenRecipe(task.Recipe(params, generator.RandomSeed()))
				w.until(w.session.Settled)
				w.stage.toggleMode(scenesMode)
				item := &w.shown().Instance.Placed
				from, to, _ := findDrag(b, item, func(_ generator.Object, edited *generator.Placed) bool { return edited.ContentKey != item.ContentKey })
				index := slices.IndexFunc(w.stage.scene.objects, func(o generator.Object) bool { return o.Drag != nil && o.Box.Center() == from })
				timeEach(b, func(i int) {
					to := to
					to.X += i%5 - 2
					last := w.session.Previewed()
					w.stage.scene.dragged(canvas.Drag{
						Index: index, From: canvas.Point{X: float64(from.X), Y: float64(from.Y)}, To: canvas.Point{X: float64(to.X), Y: float64(to.Y)},
						Box: boxOf(generator.BoxMark(w.stage.scene.objects[index].Box.Add(to.Sub(from)))),
					})
					w.until(func() bool { return w.session.Previewed() != last })
					look.Shrink(w.session.Previewed().Image, image.Pt(640, 640*item.Size.H/item.Size.W))
				}, nil)
			})
		}
	}
}
