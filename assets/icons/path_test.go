package icons

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSineIsAccurate(t *testing.T) {
	for degrees := -720; degrees <= 720; degrees++ {
		assert.InDelta(t, math.Sin(float64(degrees)*math.Pi/180)*one, sine(degrees), 3, degrees)
	}
}

func TestStraightEdges(t *testing.T) {
	assert.Equal(t,
		figure{{{0, 0}, {100, 200}, {500, 200}, {500, -300}}, {{700, 700}, {800, 900}}},
		path("M0 0 1 2 H5 V-3 M7 7 L8 9"))
}

func TestCurvesPassThroughTheirMiddles(t *testing.T) {
	for text, want := range map[string]Point{
		"M0 0 Q10 20 20 0":           {1000, 1000},
		"M0 0 C0 20 20 20 20 0":      {1000, 1500},
		"M0 0 A20 0 20 270 90 L40 0": {2000, 2000},
		"M0 0 A20 0 20 270 450":      {2000, -2000},
	} {
		assert.Contains(t, path(text)[0], want, text)
	}
}

func TestMalformedPathsPanic(t *testing.T) {
	for _, text := range []string{"M0 0 L1", "M0 0 X1 2", "M0 L1 2", "M0 0.5"} {
		assert.Panics(t, func() { path(text) }, text)
	}
}

func TestSymmetries(t *testing.T) {
	half := path("M50 0 70 10")
	assert.Equal(t, path("M50 0 70 10 30 10 50 0"), half.mirrored())
	assert.Equal(t, path("M50 0 70 10 M50 0 30 10"), half.paired())
	assert.Equal(t, path("M50 0 100 50 50 100 0 50"), path("M50 0").around(4).joined())
}
