package venn

import (
	"fmt"

	"winnow/generator/geom"
)

// Lengths in pixels.
const (
	minSide, maxSide = 40, 72
	panelMargin      = 10
	outlineWidth     = 3
	// framePad is how far the marker's frame reaches beyond its icon's square.
	framePad = 7
	// clearance is the least space between an icon or frame and anything else. Outlines are measured to their middle.
	clearance = 6
)

func (s *Scene) panel() geom.Box { return s.Canvas.Box().Inset(panelMargin) }

func frameAround(square geom.Box) geom.Box {
	side := min(square.W(), square.H()) + 2*framePad
	return geom.BoxAt(square.Center(), side, side)
}

// footprint is the box that an icon takes up, with its frame if it has one.
func (s *Scene) footprint(icon Icon) geom.Box {
	if icon.ID == s.Marked {
		return frameAround(icon.Square)
	}
	return icon.Box()
}

// room is the part of the panel that icons may take up.
func (s *Scene) room() geom.Box { return s.panel().Inset(clearance) }

func (s *Scene) inPanel(box geom.Box) bool { return box.In(s.room()) }

// clearOfOutlines reports whether a box lies well inside or well outside each circle.
func (s *Scene) clearOfOutlines(box geom.Box) bool {
	for _, circle := range s.Circles {
		if geom.DistToBox(circle.Center, box) > circle.Radius+clearance {
			continue
		}
		inner := circle.Radius - clearance
		for _, corner := range box.Corners() {
			if geom.Dist2(corner, circle.Center) > inner*inner {
				return false
			}
		}
	}
	return true
}

func tooClose(a, b geom.Box) bool { return a.Inset(-clearance).Overlaps(b) }

// Check implements generator.Scene.
func (s *Scene) Check() error {
	boxes := make([]geom.Box, len(s.Icons))
	for i, icon := range s.Icons {
		boxes[i] = s.footprint(icon)
		switch {
		case min(icon.Square.W(), icon.Square.H()) < minSide:
			return blame(fmt.Sprintf("%s is smaller than %d pixels", icon, minSide), icon)
		case !s.inPanel(boxes[i]):
			return blame(s.describe(icon)+" is on or beyond the panel's edge", icon)
		case !s.clearOfOutlines(boxes[i]):
			return blame(s.describe(icon)+" is on or too near a circle's outline", icon)
		}
		for j, other := range s.Icons[:i] {
			if tooClose(boxes[i], boxes[j]) {
				first, second := s.describe(icon), s.describe(other)
				if first == second {
					second = "another one"
				}
				return blame(first+" is on or too near "+second, icon, other)
			}
		}
	}
	return nil
}

// describe names an icon's footprint.
func (s *Scene) describe(icon Icon) string {
	if icon.ID == s.Marked {
		return "the marker around " + icon.String()
	}
	return icon.String()
}
