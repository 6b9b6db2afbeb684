package icons

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryShapeHasItsOwnName(t *testing.T) {
	require.GreaterOrEqual(t, len(All()), 60)
	for _, s := range All() {
		assert.Regexp(t, `^[a-z]+([ -][a-z]+)?$`, s.Name)
		assert.Same(t, s, Named(s.Name))
	}
	assert.Nil(t, Named("no such shape"))
}

func TestReorderingAllLeavesTheSetAlone(t *testing.T) {
	first := All()[0]
	slices.Reverse(All())
	assert.Same(t, first, All()[0])
}

func TestShapesAreCentredAndSpanTheGrid(t *testing.T) {
	for _, s := range All() {
		lo, hi := bounds(s.Parts)
		w, h := hi.X-lo.X, hi.Y-lo.Y
		assert.Equal(t, Grid, max(w, h), s.Name)
		assert.GreaterOrEqual(t, min(w, h), Grid/2, s.Name)
		assert.InDelta(t, Grid, lo.X+hi.X, 1, s.Name)
		assert.InDelta(t, Grid, lo.Y+hi.Y, 1, s.Name)
	}
}

func TestContoursHaveNoEmptyEdges(t *testing.T) {
	for _, s := range All() {
		for _, part := range s.Parts {
			for _, c := range part.Contours {
				assert.Equal(t, c, slices.Compact(slices.Clone(c)), s.Name)
				if part.Role == Line {
					assert.GreaterOrEqual(t, len(c), 2, s.Name)
					continue
				}
				assert.GreaterOrEqual(t, len(c), 3, s.Name)
				assert.NotEqual(t, c[0], c[len(c)-1], s.Name)
			}
		}
	}
}

// Prompts name an icon's colour, so most of what is seen must have it.
func TestBodyDominates(t *testing.T) {
	const step = 25
	for _, s := range All() {
		var coloured, painted int
		for y := step / 2; y < Grid; y += step {
			for x := step / 2; x < Grid; x += step {
				if role, ok := topRole(s, Point{x, y}); ok {
					painted++
					if role == Body {
						coloured++
					}
				}
			}
		}
		assert.GreaterOrEqual(t, 100*coloured/painted, 60, "%s: percent of the drawing", s.Name)
		assert.GreaterOrEqual(t, 100*coloured*step*step/(Grid*Grid), 20, "%s: percent of the grid", s.Name)
	}
}

func topRole(s *Shape, p Point) (Role, bool) {
	for _, part := range slices.Backward(s.Parts) {
		if part.Role != Line && covers(part, p) {
			return part.Role, true
		}
	}
	return 0, false
}

func covers(part Part, p Point) bool {
	inside := false
	for _, c := range part.Contours {
		for i, a := range c {
			b := c[(i+1)%len(c)]
			if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
				inside = !inside
			}
		}
	}
	return inside
}

func TestLookAlike(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"square", "dice", true},
		{"circle", "hexagon", true},
		{"bird", "owl", true},
		{"bell", "fish", false},
		{"square", "square", false},
		{"dice", "diamond", false}, // though each looks like a square
	} {
		assert.Equal(t, c.want, LookAlike(Named(c.a), Named(c.b)), c)
		assert.Equal(t, c.want, LookAlike(Named(c.b), Named(c.a)), c)
	}
}

func TestFamiliesNameRealShapes(t *testing.T) {
	for _, name := range slices.Concat(families...) {
		assert.NotNil(t, Named(name), name)
	}
}
