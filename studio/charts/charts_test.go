package charts

import (
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"

	"winnow/studio/look"
	"winnow/studio/look/looktest"
)

func TestPercentKeepsNoneAndAllExact(t *testing.T) {
	for share, want := range map[float64]string{0: "0%", 0.001: "<1%", 0.25: "25%", 0.999: ">99%", 1: "100%"} {
		assert.Equal(t, want, Percent(share))
	}
}

func TestEveryOneOfAThousandBarsCanBeReached(t *testing.T) {
	looktest.Start(t)
	var bars []Bar
	for i := range 1000 {
		bars = append(bars, Bar{Label: strconv.Itoa(i), Count: 1 + i%7})
	}
	h, tapped := NewHistogram(), -1
	h.OnTapped = func(index int) { tapped = index }
	h.SetBars(bars)
	window := looktest.Window(t, look.Column(0, h), 320, 500)
	assert.Less(t, h.MinSize().Height, float32(420))
	tapLastRow := func() {
		row := h.box.Objects[pageRows]
		test.TapCanvas(window.Canvas(), fyne.CurrentApp().Driver().AbsolutePositionForObject(row).AddXY(100, 10))
	}
	tapLastRow()
	assert.Equal(t, pageRows-1, tapped)

	test.TapAt(h.overview, fyne.NewPos(h.overview.Size().Width, 5))
	h.SetBars(bars)
	tapLastRow()
	assert.Equal(t, 999, tapped, "the same values keep their page")

	h.SetBars(bars[:20])
	tapLastRow()
	assert.Equal(t, pageRows-1, tapped)
}
